import { SidelongError } from '../../base/failure.ts';
import type { UserMessage } from '../../chat/transcript.ts';
import { answerExtractively, escapeMarkdown, summarizeExtractively } from './extractive/extractive.ts';
import { asksForSummary, keywords, withoutComparing } from './extractive/keywords.ts';
import { resultsIn } from './passages/citations.ts';
import {
  MAX_QUERY_CHARS,
  type ReadingTurn,
  readWhole,
  summaryTarget,
  type Target,
  targets,
} from './readings.ts';

/** A question about a selection is put to the page around it. */
function subjects(turn: ReadingTurn): Target[] {
  const { intent, selection, tabs, documents } = turn.prompt;
  if (intent === 'summarize') return [summaryTarget(turn)];
  return selection && !tabs?.length && !documents?.length ? [{}] : targets(turn);
}

/** What to search for, or nothing for a summary. "Explain" and "What is this?" are about the selection, if any. */
function question({ intent, selection, text }: UserMessage): string | undefined {
  if (intent === 'summarize') return undefined;
  return (intent || asksForSummary(keywords(text, [])) ? selection : text)?.slice(0, MAX_QUERY_CHARS);
}

/** Answers with the page's own sentences, offline. */
export async function answerWithoutModel(turn: ReadingTurn): Promise<void> {
  const { messages, prompt, answer } = turn;
  const { intent } = prompt;
  if (intent === 'translate') {
    throw new SidelongError('model_needed', 'Translating takes a language model. Connect one in Settings.');
  }
  const wanted = subjects(turn);
  const query = question(wanted.length > 1 ? { ...prompt, text: withoutComparing(prompt.text) } : prompt);

  const onProgress = (progress: number): void => answer.setActivity({ kind: 'page', progress });
  const watcher = { signal: turn.signal, onProgress };
  const extracts: { markdown: string; found: boolean }[] = [];
  for (const { id } of wanted) {
    const whole = await readWhole(turn, { id, query });
    if (!whole) continue;
    const { content, record } = whole;
    const earlier = resultsIn(messages());
    const { reading, markdown } = query
      ? await answerExtractively(content, query, earlier, (texts) =>
          turn.sources.likeness(query, texts, watcher),
        )
      : summarizeExtractively(content, earlier, (await turn.host.settings.read()).summaryLength);
    record(reading);
    const heading = wanted.length > 1 ? `### ${escapeMarkdown(content.title.replace(/\s+/g, ' '))}\n\n` : '';
    extracts.push({ markdown: heading + markdown, found: Boolean(reading.source?.passages.length) });
  }
  const shown = extracts.some(({ found }) => found) ? extracts.filter(({ found }) => found) : extracts;
  if (shown.length) answer.append('text', 1, shown.map(({ markdown }) => markdown).join('\n\n'));
}
