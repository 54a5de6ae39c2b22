import type { Message } from '../../../chat/transcript.ts';
import { resultsIn, sentText } from './citations.ts';
import { type CheckedAnswer, checkClaims } from './claims.ts';
import { unsupportedQuotations } from './quotations.ts';

export interface Checks extends CheckedAnswer {
  /** Those that were not read, written or attached. */
  quotations: string[];
}

/** All that code can check of a model's `text`, given the `messages` through its answer. */
export function checkAnswer(text: string, messages: Message[]): Checks {
  const prompts = messages.filter((message) => message.role === 'user');
  const { intent, asTable, tabs } = prompts.at(-1) ?? {};
  // Code has matched a table's cells already.
  const isUncitedTable = asTable && tabs?.length && !/\[\d/.test(text);
  if (intent === 'translate' || isUncitedTable) return { text, matched: false, doubts: [], quotations: [] };
  const files = prompts.flatMap(({ attachments = [] }) => attachments).filter((file) => file.type === 'text');
  const written = [...prompts, ...files].map((each) => each.text);
  const results = resultsIn(messages);
  return {
    ...checkClaims(text, results),
    quotations: unsupportedQuotations(text, [...results.map(sentText).reverse(), ...written]),
  };
}
