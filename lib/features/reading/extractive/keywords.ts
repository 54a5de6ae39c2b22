import { functionWords } from '../../../base/search/function-words.ts';
import { words } from '../../../base/search/terms.ts';
import type { Passage } from '../content/content.ts';

const MAX_KEYWORDS = 32;
const SUMMARY = /^(?:summar|zusammenfass|riassum|resum[ae]r?$|总结|摘要|要約)/;
const SUMMARY_PHRASE = /\b(?:(?:key|main) (?:points?|ideas?)|tl ?dr|overview|gist)\b/;
const WHOLE_TEXT = /^(?:pdf|file|document|paper|text|selection|tabs?|briefly|short)$/;
const COMPARING =
  /\b(?:compar(?:e|ing|ison)|contrast|differ(?:s|ent|ences?)?|versus|vs|pages|products|(?<=(?:these|those|the|all) )(?:two|three|four|five|[2-9]))\b/gi;

/** The words of a question that name its subject. */
export function keywords(question: string, passages: Passage[]): string[] {
  const asked = words(question);
  const onPage = passages.slice(0, 50).flatMap(({ markdown }) => words(markdown.slice(0, 400)));
  const lists = [functionWords([...asked, ...onPage]), functionWords(asked)];
  // The question may be in another language than the page, but one shared word does not show that.
  const skip = lists.filter((list, at) => !at || asked.filter((word) => list.has(word)).length > 1);
  return asked.filter((word) => !skip.some((list) => list.has(word))).slice(0, MAX_KEYWORDS);
}

/** A question about several pages, less the words that only ask to set them side by side. */
export function withoutComparing(question: string): string {
  return question.replace(COMPARING, '').trim();
}

/** Whether the keywords name no subject: they are none, or only ask for a summary of the text at hand. */
export function asksForSummary(asked: string[]): boolean {
  const rest = asked.filter((word) => !SUMMARY.test(word) && !WHOLE_TEXT.test(word));
  return !rest.join(' ').replace(SUMMARY_PHRASE, '');
}
