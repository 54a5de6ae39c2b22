import * as z from 'zod/mini';
import { callerFor } from '../../agent/budget.ts';
import { addPrefetched, recordResult, resultOf } from '../../agent/calls.ts';
import { requestStep } from '../../agent/step.ts';
import type { Turn } from '../../agent/turn.ts';
import { terms } from '../../base/search/terms.ts';
import { originOf } from '../../base/site.ts';
import type { ToolResult } from '../../chat/transcript.ts';
import type { Host } from '../../host/host.ts';
import { collapse } from '../../page/text.ts';
import { defineTool } from '../../tools/tool.ts';
import {
  escapeMarkdown,
  keywords,
  type Passage,
  plainText,
  presenter,
  resultsIn,
  sentenceFor,
} from '../reading/index.ts';
import { passagesWithin, searchIndex, toPassage } from '../site-search/index.ts';
import { indexIn, inTurn } from './pages.ts';

const MAX_TOKENS = 2000;
const PAGES_SHOWN = 3;
const NOTE =
  'These are from pages that the user read earlier. Name each page that fits, say what it says, and cite it like [2]. If none fits, say so.';
const UNSURE = 'No page that you read has most of those words. This comes closest:';
const NOTHING = 'None of the pages that you summarized, asked about or kept mentions that.';

/** Each counts as data from its origin, and no later request of the conversation holds it. */
function resultFor({ messages }: Turn, passages: Passage[]): ToolResult {
  const content = { title: 'Pages that you read', url: 'about:recall', passages, gaps: [] };
  const origins = [...new Set(passages.map(({ from }) => originOf(from?.url ?? '')))];
  return { ...presenter(content, resultsIn(messages()))([...passages.keys()], NOTE), origins, once: true };
}

async function listOf(passages: Passage[], { source }: ToolResult, question: string): Promise<string> {
  const items = passages.map(async (passage, at) => {
    const { url = '', title } = passage.from ?? {};
    const sentence =
      (await sentenceFor([passage], question))?.text ?? plainText(passage.markdown).slice(0, 200);
    const [name, host, quote] = [title || url, new URL(url).host, sentence].map((text) =>
      escapeMarkdown(collapse(text)),
    );
    return `**${name}** (${host})\n\n> ${quote} [${source?.passages[at]?.n}]`;
  });
  return (await Promise.all(items)).join('\n\n');
}

function hasMostWords(passages: Passage[], question: string): boolean {
  const held = new Set(terms(passages.map(({ markdown, from }) => `${from?.title} ${markdown}`).join(' ')));
  const asked = terms(keywords(question, []).join(' '));
  return asked.filter((term) => held.has(term)).length > asked.length / 2;
}

/** The search is no tool that a model could call, and the model that answers gets none. */
export async function answerFromRecall(host: Host, turn: Turn, topic: string): Promise<void> {
  const { model, answer } = turn;
  const store = host.feature('recall').store();
  let [found, question] = [[] as Passage[], topic];
  const tool = defineTool({
    name: 'recall.search',
    description: 'Search the pages that the user has read.',
    args: z.object({ query: z.string() }),
    plan: async ({ query }) => ({
      run: async () => {
        const results = await inTurn(store)(async () =>
          searchIndex(await indexIn(store, (url) => host.mayRead(url)), query),
        );
        [found, question] = [results.hits.map(toPassage), results.question];
        return { content: 'Nothing matches.' };
      },
    }),
  });
  const call = addPrefetched(turn, tool.name, { query: topic });
  const outcome = await resultOf({ ...turn, budgetTokens: MAX_TOKENS }, tool, call[1]);
  if (!found.length) {
    recordResult(turn, ...call, outcome);
    return outcome.errorCode ? undefined : answer.append('text', 1, NOTHING);
  }
  if (model) {
    const room = Math.min(MAX_TOKENS, callerFor({ ...turn, model }).budgetTokens / 2);
    recordResult(turn, ...call, resultFor(turn, passagesWithin(found, room)));
    return requestStep({ ...turn, model });
  }
  const pages = found.filter(
    ({ from }, at) => found.findIndex((each) => each.from?.url === from?.url) === at,
  );
  const sure = pages.filter((page) =>
    hasMostWords(
      found.filter(({ from }) => from?.url === page.from?.url),
      // As typed, since a correction is a guess.
      topic,
    ),
  );
  const best = sure.length ? sure.slice(0, PAGES_SHOWN) : pages.slice(0, 1);
  if (!sure.length) answer.append('text', 1, `${UNSURE}\n\n`);
  const result = resultFor(turn, best);
  recordResult(turn, ...call, result);
  answer.append('text', 1, await listOf(best, result, question));
}
