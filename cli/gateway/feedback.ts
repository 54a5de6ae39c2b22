import { maskSecrets } from '../../lib/base/secrets/data.ts';
import { type Feedback, feedbackSchema } from '../../lib/features/feedback/entry.ts';
import { readJson } from './body.ts';
import type { FeedbackEntry } from './options.ts';
import { today } from './pass.ts';

const MAX_BYTES = 32_000;
const MASK = '…';
const MAIL = /[^\s@<>(),;:"/]{1,64}(?:@|%40)[\p{L}\d.-]{1,255}\.\p{L}{2,}/gu;
const IP = /\b(?:\d{1,3}\.){3}\d{1,3}\b/g;

/** Visitors type their addresses into questions, and sites put them in paths. */
const impersonal = (text: string): string => maskSecrets(text, MASK).replace(MAIL, MASK).replace(IP, MASK);

/** Only the day is kept, since a time would tie a line to one of the web server's log. */
export async function readFeedback(request: Request): Promise<FeedbackEntry> {
  const { verdict, id, question, answer, page }: Feedback = await readJson(
    request,
    feedbackSchema,
    MAX_BYTES,
  );
  const path = page.replace(/[?#].*/s, '');
  return {
    day: today(),
    verdict,
    id,
    question: impersonal(question),
    answer: impersonal(answer),
    page: impersonal(path),
  };
}
