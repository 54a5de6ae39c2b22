import * as z from 'zod/mini';
import type { ToolResult } from '../../chat/transcript.ts';
import { described } from '../../tools/arguments.ts';
import { defineTool, type Run, type Tool } from '../../tools/tool.ts';
import { cost, type PageContent, type Passage, presenter, resultsIn } from '../reading/index.ts';
import { type Hit, type Results, searchSite } from './search.ts';

/** The site's owner pays for each of them, with every question. */
const MAX_TOKENS = 2000;

export const toPassage = ({ markdown, page, ...from }: Hit): Passage => ({ markdown, page, from });

/** Passages of several pages, as one text. Its address is the index's, which is no page. */
export function asContent(passages: Passage[], folder: string, page: string): PageContent {
  return {
    title: new URL(page).host,
    url: new URL(folder, page).href,
    passages,
    gaps: [],
    shape: { kind: 'site' },
  };
}

/** The first that fit, and one at least. */
export function passagesWithin(passages: Passage[], tokens: number): Passage[] {
  let room = tokens;
  return passages.filter((passage, at) => {
    room -= cost(passage);
    return !at || room >= 0;
  });
}

function forModel({ hits }: Results, run: Run, folder: string, page: string): ToolResult {
  const passages = passagesWithin(hits.map(toPassage), Math.min(MAX_TOKENS, run.budgetTokens / 2));
  if (!passages.length) return { text: 'Nothing on this site matches those words.' };
  const note = 'The best matches on this site. Cite passages by their numbers, like [2].';
  return presenter(asContent(passages, folder, page), resultsIn(run.messages()))([...passages.keys()], note);
}

/** With `take`, what was found goes there, and its caller makes the result. */
export function searchTool(folder: string, take?: (results: Results) => void): Tool {
  return defineTool({
    name: 'search_site',
    description: 'Search all pages of this site, and get the passages that match best.',
    args: z.object({ query: described(z.string(), 'A question or keywords, in the language of the site.') }),
    plan: async ({ query }, run) => {
      const tab = await run.tab();
      return {
        effect: { access: 'read', tab, summary: 'Search the site' },
        run: async () => {
          const results = await searchSite(folder, tab.url, query);
          take?.(results);
          const { text, ...found } = forModel(results, run, folder, tab.url);
          return { ...found, content: text };
        },
      };
    },
  });
}
