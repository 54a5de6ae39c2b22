import { headingTrails, search } from '../../../base/search/search.ts';
import { terms } from '../../../base/search/terms.ts';
import type { ToolResult } from '../../../chat/transcript.ts';
import type { PageContent, Passage } from '../content/content.ts';
import { cost, fitPassages, MARK_TOKENS, run } from './fit.ts';
import { presenter, type Reading } from './present.ts';

const MAX_QUERY_TERMS = 64;

export interface ExcerptRequest {
  budgetTokens: number;
  query?: string;
  /** The passages that are closest to the query in meaning, best first. */
  closest?: Passage[];
  /** The position in the page to start at, from 1, as the marks of omissions give it. */
  from?: number;
  /** The conversation's earlier results, whose passage numbers are taken. */
  earlier: ToolResult[];
}

/** The best matches under their headings, then their neighbours while there is room. */
function matching(passages: Passage[], query: string, closest: Passage[], room: number): number[] {
  const byWords = search(passages, terms(query).slice(0, MAX_QUERY_TERMS)).map(({ index }) => index);
  // A long passage has been divided since it was compared.
  const byMeaning = closest.map(({ markdown }) =>
    passages.findIndex((piece) => markdown.startsWith(piece.markdown)),
  );
  const matches = [
    ...new Set([...byMeaning.flatMap((index, at) => [byWords[at] ?? index, index]), ...byWords]),
  ];
  const trails = headingTrails(passages);
  const chosen = new Set<number>();
  let left = room;
  const take = (indexes: number[]): boolean => {
    const fresh = indexes.filter((index) => passages[index] && !chosen.has(index));
    const price = fresh
      .flatMap((index) => passages[index] ?? [])
      .reduce((sum, passage) => sum + cost(passage) + MARK_TOKENS, 0);
    if (price > left) return false;
    left -= price;
    for (const index of fresh) chosen.add(index);
    return true;
  };
  for (const index of matches) take([...(trails[index] ?? []), index]) || take([index]);
  for (const index of matches) if (chosen.has(index)) take([index + 1]) && take([index - 1]);
  return [...chosen].sort((a, b) => a - b);
}

function coverage(sent: number, total: number): string {
  const cite = 'Cite passages by their numbers, like [2].';
  if (sent === total) return `These are all ${total} passages. ${cite}`;
  return `These are ${sent} of ${total} passages. Each [… from=N] marks a part left out: read again with that "from", or with a "query" to search the whole page. ${cite}`;
}

/** As much of a page as fits the budget: all of it, the best matches for a query, or a run of passages. */
export function excerpt(page: PageContent, request: ExcerptRequest): Reading {
  const { budgetTokens, query, closest = [], from, earlier } = request;
  const { room, passages } = fitPassages(page, budgetTokens);
  const total = passages.length;
  const start = Math.max(0, Math.floor(from ?? 1) - 1);

  let indexes = run(passages, start, room);
  let remark = start && start >= total ? `The page ends at from=${total}. ` : '';
  if (query?.trim() && indexes.length < total) {
    const found = matching(passages, query, closest, room);
    if (found.length) indexes = found;
    remark = found.length ? 'The best matches for the query. ' : 'Nothing matches the query. ';
  }
  return presenter({ ...page, passages }, earlier)(indexes, remark + coverage(indexes.length, total));
}
