// What other features may use.
export { addedTo } from './added.ts';
export type { PageContent, Passage, Reader } from './content/content.ts';
export type { Likeness } from './content/likeness.ts';
export { plainText } from './content/plain-text.ts';
export { textFragmentUrl } from './content/text-fragment.ts';
export { rank } from './extractive/answers/rank.ts';
export { statementsOf } from './extractive/answers/statements.ts';
export { answerExtractively, escapeMarkdown } from './extractive/extractive.ts';
export { asksForSummary, keywords } from './extractive/keywords.ts';
export { factFor, sentenceFor } from './extractive/sentence-for.ts';
export { answerWithoutModel } from './extractive-turn.ts';
export { readSheets } from './office/sheets.ts';
export { checkAnswer } from './passages/checks.ts';
export { findCited, resultsIn } from './passages/citations.ts';
export { excerpt } from './passages/excerpt.ts';
export { cost } from './passages/fit.ts';
export { framesOf, presenter } from './passages/present.ts';
export {
  assertHasText,
  excerptRequest,
  READ_TIMEOUT_MS,
  rangeShape,
  readTab,
  scopeSchema,
} from './read-tool.ts';
export { MAX_QUERY_CHARS, type ReadingTurn, readWhole } from './readings.ts';
