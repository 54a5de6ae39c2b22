import { indexIn, type Page, replacePages } from '../../lib/features/recall/pages.ts';
import { searchIndex } from '../../lib/features/site-search/index.ts';
import { createIndexedDbStore } from '../../lib/store/indexed-db-store.ts';

const VOCABULARY = 50_000;
const [PASSAGES, WORDS] = [10, 50];
const BATCH = 1000;

const stores = { small: createIndexedDbStore('small'), large: createIndexedDbStore('large') };

export type Size = keyof typeof stores;

const wordOf = (rank: number): string =>
  [...rank.toString(20)]
    .map(
      (digit) =>
        `${'bcdfghjklmnpqrtvwxzb'[Number.parseInt(digit, 20)]}${'aiou'[Number.parseInt(digit, 20) % 4]}`,
    )
    .join('');

/** Its words follow Zipf's law, as those of real pages do. */
function pageOf(number: number): Page {
  let state = number * 2_654_435_761;
  function word(): string {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return wordOf(20 + Math.floor(VOCABULARY ** (state / 2 ** 32)));
  }
  const passages = Array.from({ length: PASSAGES }, () => ({
    markdown: `${Array.from({ length: WORDS }, word).join(' ')}.`,
  }));
  return {
    url: `https://site.example/${number}`,
    title: `${word()} ${word()}`,
    at: 0,
    kept: true,
    conversations: [],
    passages,
  };
}

export async function fill(size: Size, pages: number): Promise<void> {
  for (let from = 0; from < pages; from += BATCH)
    await replacePages(
      stores[size],
      [],
      Array.from({ length: BATCH }, (_, at) => pageOf(from + at)),
    );
}

export async function ask(size: Size, number: number): Promise<{ ms: number; found: boolean }> {
  const { url, passages } = pageOf(number);
  const query = passages[number % PASSAGES].markdown.split(' ').slice(10, 16).join(' ');
  const start = performance.now();
  const { hits } = await searchIndex(await indexIn(stores[size], async () => true), query);
  return { ms: performance.now() - start, found: hits.slice(0, 3).some((hit) => hit.url === url) };
}

export async function add(size: Size, number: number): Promise<number> {
  const start = performance.now();
  await replacePages(stores[size], [], [pageOf(number)]);
  return performance.now() - start;
}
