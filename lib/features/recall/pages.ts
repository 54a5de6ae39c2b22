// The site index's postings, with a record for each term, so that a page can come and go without a rebuild.
import * as z from 'zod/mini';
import { serial } from '../../base/async.ts';
import { SidelongError } from '../../base/failure.ts';
import { oncePer } from '../../base/once-per.ts';
import type { KeyValueStore } from '../../store/key-value-store.ts';
import { isNewer } from '../../store/versions.ts';
import {
  type IndexedPage,
  PASSAGES_PER_PART,
  partSchema,
  partsOf,
  postingsOf,
  type Searchable,
  strongest,
  WEIGHTS,
} from '../site-search/index.ts';

const VERSION = 1;
const TOTALS = 'recall';
const [HEAD, PART, TERM] = ['recall-page:', 'recall-part:', 'recall-term:'];

export const headSchema = z.object({
  url: z.string(),
  title: z.string(),
  at: z.number(),
  /** It goes with the last of these, unless the user chose to keep it. */
  conversations: z.array(z.object({ conversationId: z.string(), shelf: z.string() })),
  kept: z.boolean(),
});
const storedHeadSchema = z.extend(headSchema, { slots: z.array(z.number()) });
const totalsSchema = z.object({ passages: z.number(), nextSlot: z.number() });

export type Head = z.infer<typeof headSchema>;
export type Page = Head & IndexedPage;
/** How many passages have the term, then its postings. */
type Term = [count: number, ...postings: number[]];

export const inTurn = oncePer((_: KeyValueStore) => serial());
const termOf = (stored: unknown): Term => (Array.isArray(stored) ? (stored as Term) : [0]);
const slotOf = (posting: number): number => Math.floor(posting / WEIGHTS / PASSAGES_PER_PART);

async function totalsIn(store: KeyValueStore): Promise<z.infer<typeof totalsSchema>> {
  const [stored] = await store.get([TOTALS]);
  if (isNewer(stored, VERSION))
    throw new SidelongError(
      'settings_newer',
      'A newer Sidelong stored the pages for recall. Update to use them.',
    );
  return totalsSchema.safeParse(stored).data ?? { passages: 0, nextSlot: 0 };
}

async function partsAt(store: KeyValueStore, slots: number[]): Promise<(IndexedPage | undefined)[]> {
  return (await store.get(slots.map((slot) => PART + slot))).map((part) => partSchema.safeParse(part).data);
}

async function storedHeads(
  store: KeyValueStore,
  urls?: string[],
): Promise<z.infer<typeof storedHeadSchema>[]> {
  const stored = await store.get(urls?.map((url) => HEAD + url) ?? (await store.keys(HEAD)));
  return stored.flatMap((head) => storedHeadSchema.safeParse(head).data ?? []);
}

/** Of those addresses, or all. */
export const headsIn: (store: KeyValueStore, urls?: string[]) => Promise<Head[]> = storedHeads;

export const countPages = async (store: KeyValueStore): Promise<number> => (await store.keys(HEAD)).length;

export async function pageAt(store: KeyValueStore, url: string): Promise<Page | undefined> {
  const [head] = await storedHeads(store, [url]);
  return (
    head && { ...head, passages: (await partsAt(store, head.slots)).flatMap((part) => part?.passages ?? []) }
  );
}

export async function amendHeads(store: KeyValueStore, heads: Head[]): Promise<void> {
  await totalsIn(store);
  await store.set(Object.fromEntries(heads.map((head) => [HEAD + head.url, head])));
}

/** In one write, removes every trace of the pages at `gone`, and puts `pages` in place of their earlier versions. Call it `inTurn`. */
export async function replacePages(store: KeyValueStore, gone: string[], pages: Page[] = []): Promise<void> {
  const totals = await totalsIn(store);
  const oldSlots = (
    await storedHeads(store, [...new Set([...gone, ...pages.map(({ url }) => url)])])
  ).flatMap(({ slots }) => slots);
  const oldParts = await partsAt(store, oldSlots);
  const entries: Record<string, unknown> = Object.fromEntries(
    [...gone.map((url) => HEAD + url), ...oldSlots.map((slot) => PART + slot)].map((key) => [key, undefined]),
  );
  const parts: IndexedPage[] = [];
  for (const { passages, ...head } of pages) {
    const slots = partsOf({ url: head.url, title: head.title, passages }).map((part) => {
      const slot = totals.nextSlot + parts.push(part) - 1;
      entries[PART + slot] = part;
      return slot;
    });
    entries[HEAD + head.url] = { ...head, slots };
  }

  const [removed, added] = [postingsOf(oldParts), postingsOf(parts)];
  const [isOld, offset] = [new Set(oldSlots), totals.nextSlot * PASSAGES_PER_PART * WEIGHTS];
  const terms = [...new Set([...removed.keys(), ...added.keys()])];
  for (const [at, stored] of (await store.get(terms.map((term) => TERM + term))).entries()) {
    const term = terms[at] ?? '';
    const [count, ...before] = termOf(stored);
    const more = (added.get(term) ?? []).map((posting) => posting + offset);
    const postings = strongest([...before.filter((posting) => !isOld.has(slotOf(posting))), ...more]);
    const total = Math.max(postings.length, count + more.length - (removed.get(term)?.length ?? 0));
    entries[TERM + term] = postings.length ? [total, ...postings] : undefined;
  }
  const size = (all: (IndexedPage | undefined)[]): number =>
    all.flatMap((part) => part?.passages ?? []).length;
  entries[TOTALS] = {
    version: VERSION,
    passages: totals.passages + size(parts) - size(oldParts),
    nextSlot: totals.nextSlot + parts.length,
  };
  await store.update([], () => entries);
}

/** Less the pages that `allows` refuses. */
export async function indexIn(
  store: KeyValueStore,
  allows: (url: string) => Promise<boolean>,
): Promise<Searchable> {
  return {
    passages: (await totalsIn(store)).passages,
    async postings(term): ReturnType<Searchable['postings']> {
      const [count, ...postings] = termOf((await store.get([TERM + term]))[0]);
      return { count, postings };
    },
    async part(slot): ReturnType<Searchable['part']> {
      const [part] = await partsAt(store, [slot]);
      return part && (await allows(part.url)) ? part : undefined;
    },
    // Two letters, or a large vocabulary would make every unknown word slow.
    termsLike: async (word) =>
      (await store.keys(TERM + word.slice(0, 2))).map((key) => key.slice(TERM.length)),
  };
}
