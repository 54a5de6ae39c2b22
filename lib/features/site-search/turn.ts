import { addPrefetched, recordResult, resultOf, runCall } from '../../agent/calls.ts';
import { kindOfMessage } from '../../agent/message-kind.ts';
import type { ModelTurn } from '../../agent/turn.ts';
import { search } from '../../base/search/search.ts';
import { terms } from '../../base/search/terms.ts';
import {
  answerExtractively,
  answerWithoutModel,
  asksForSummary,
  keywords,
  MAX_QUERY_CHARS,
  type Passage,
  type ReadingTurn,
  readWhole,
  resultsIn,
} from '../reading/index.ts';
import type { Results } from './search.ts';
import { asContent, searchTool, toPassage } from './tool.ts';

export { markUnanswered } from './unanswered.ts';
export { searchTool };

/** How many passages the answering sentences are picked from. */
const FROM = { site: 4, page: 3 };

/** So that most questions take one request. */
export async function searchForQuestion(turn: ModelTurn, folder: string): Promise<void> {
  const query = turn.prompt.text.slice(0, MAX_QUERY_CHARS);
  const tool = searchTool(folder);
  const hasSearched = turn.answer
    .read()
    .parts.some((part) => part.type === 'tool' && part.name === tool.name);
  if (hasSearched || kindOfMessage(query) === 'greeting' || asksForSummary(keywords(query, []))) return;
  await runCall(turn, tool, ...addPrefetched(turn, tool.name, { query }));
}

/** What the open page says may be newer than the index, or not in it at all. */
async function fromOpenPage(turn: ReadingTurn, query: string): Promise<Passage[]> {
  const { parts } = turn.answer.read();
  const whole = await readWhole(turn, { query });
  turn.answer.amend({ parts });
  if (!whole) return [];
  const { passages, url, title } = whole.content;
  return search(passages, terms(keywords(query, passages).join(' ')))
    .slice(0, FROM.page)
    .flatMap(({ index }) =>
      passages.slice(index, index + 1).map((passage) => ({ ...passage, from: { url, title } })),
    );
}

/** With no model: the sentences of the site that answer, each under its page's name. */
export async function answerFromSite(turn: ReadingTurn, folder: string): Promise<void> {
  const { prompt, answer } = turn;
  const query = prompt.text.slice(0, MAX_QUERY_CHARS);
  if (asksForSummary(keywords(query, []))) return answerWithoutModel(turn);

  let results: Results | undefined;
  const tool = searchTool(folder, (found) => {
    results = found;
  });
  const [index, part] = addPrefetched(turn, tool.name, { query });
  const outcome = await resultOf({ ...turn, budgetTokens: Number.POSITIVE_INFINITY }, tool, part);
  if (!results) {
    recordResult(turn, index, part, outcome);
    return answerWithoutModel(turn);
  }

  const here = await fromOpenPage(turn, results.question);
  const content = asContent(
    [...here, ...results.hits.slice(0, FROM.site).map(toPassage)],
    folder,
    prompt.page.url,
  );
  const { reading, markdown, unanswered } = await answerExtractively(
    content,
    results.question,
    resultsIn(turn.messages()),
    undefined,
    query,
  );
  recordResult(turn, index, part, { ...reading, origins: outcome.origins });
  answer.append('text', 1, markdown);
  if (unanswered) answer.amend({ unanswered });
}
