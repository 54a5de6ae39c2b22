import { terms } from '../../../base/search/terms.ts';
import type { PageContent, Passage } from '../content/content.ts';
import { bestStatements } from './answers/best-statements.ts';
import { keywords } from './keywords.ts';
import { mainPoints } from './summaries/main-points.ts';

/** The one statement that best answers a question, and the index of its passage. */
export async function sentenceFor(
  passages: Passage[],
  question: string,
): Promise<{ text: string; index: number } | undefined> {
  const [best] = (await bestStatements(passages, question, keywords(question, passages))).statements;
  if (!best) return undefined;
  return {
    text: [best.text, best.sequel?.text].filter(Boolean).join(' '),
    index: best.text ? best.index : (best.sequel ?? best).index,
  };
}

/** For a table's cell, which is better empty than wrong: a summary's fact of that name, or a sentence with the question's words. */
export async function factFor(
  content: PageContent,
  question: string,
): Promise<{ text: string; index: number } | undefined> {
  const asked = terms(keywords(question, content.passages).join(' '));
  function shareIn(text: string): number {
    const held = new Set(terms(text));
    return asked.filter((term) => held.has(term)).length / asked.length;
  }
  const named = mainPoints(content).find(({ label }) => label && shareIn(label) === 1);
  const best = named ?? (await sentenceFor(content.passages, question));
  return named || (best && shareIn(best.text) >= 0.5) ? best : undefined;
}
