import {
  type IndexedPage,
  type Manifest,
  PARTS_PER_FILE,
  PASSAGES_PER_PART,
  type Shard,
  shardFile,
  spellingFile,
  textFile,
  WEIGHTS,
} from './format.ts';
import { indexTerms, isSpelled } from './index-terms.ts';

const PART_CHARS = 5000;
const POSTINGS_PER_SHARD = 3000;
/** Of a commoner term, only the passages where it weighs most are listed. That bounds a question's download. */
const MAX_POSTINGS = 4000;
// BM25. The usual length is fixed, so that one page's change leaves the weights of the others alone.
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.5;
const USUAL_TERMS = 70;
/** What a term in the heading or the title counts for, beside one in the passage. */
const HEADING_WEIGHT = 1;
const TITLE_WEIGHT = 0.5;

export interface BuiltIndex {
  counts: Pick<Manifest, 'pages' | 'passages' | 'shards'>;
  /** What each file holds, by its path. */
  files: Map<string, unknown>;
}

export function partsOf({ passages, ...page }: IndexedPage): IndexedPage[] {
  const parts: IndexedPage[] = [];
  let chars = 0;
  for (const passage of passages) {
    const last = parts.at(-1);
    chars += passage.markdown.length;
    if (last && chars <= PART_CHARS && last.passages.length < PASSAGES_PER_PART) last.passages.push(passage);
    else {
      parts.push({ ...page, passages: [passage] });
      chars = passage.markdown.length;
    }
  }
  return parts;
}

/** A page keeps the slots that it had, so that files change only where pages did. */
function fillSlots(pages: IndexedPage[], before: (string | undefined)[]): (IndexedPage | undefined)[] {
  const had = new Map<string | undefined, number[]>();
  for (const [slot, url] of before.entries()) had.set(url, [...(url ? (had.get(url) ?? []) : []), slot]);
  const slots: (IndexedPage | undefined)[] = [];
  const homeless: IndexedPage[] = [];
  for (const part of pages.flatMap(partsOf)) {
    const slot = had.get(part.url)?.shift();
    if (slot === undefined) homeless.push(part);
    else slots[slot] = part;
  }
  let free = 0;
  for (const part of homeless) {
    while (slots[free]) free++;
    slots[free] = part;
  }
  return [...slots];
}

/** For each term, its passages as id times `WEIGHTS` plus weight, ascending. */
export function postingsOf(slots: (IndexedPage | undefined)[]): Map<string, number[]> {
  const postings = new Map<string, number[]>();
  for (const [slot, part] of slots.entries()) {
    const inTitle = indexTerms(part?.title ?? '');
    for (const [at, { markdown, heading = '' }] of part?.passages.entries() ?? []) {
      const own = indexTerms(markdown);
      const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * own.length) / USUAL_TERMS);
      const counts = new Map<string, number>();
      for (const [list, worth] of [
        [own, 1],
        [indexTerms(heading), HEADING_WEIGHT],
        [inTitle, TITLE_WEIGHT],
      ] as const)
        for (const term of list) counts.set(term, (counts.get(term) ?? 0) + worth);
      for (const [term, count] of counts) {
        const list = postings.get(term) ?? [];
        if (!list.length) postings.set(term, list);
        list.push(
          (slot * PASSAGES_PER_PART + at) * WEIGHTS + Math.ceil(((WEIGHTS - 1) * count) / (count + damping)),
        );
      }
    }
  }
  return postings;
}

export function strongest(all: number[]): number[] {
  if (all.length <= MAX_POSTINGS) return all;
  const byWeight = all.toSorted((a, b) => (b % WEIGHTS) - (a % WEIGHTS) || b - a);
  return byWeight.slice(0, MAX_POSTINGS).sort((a, b) => a - b);
}

function packed(all: number[]): number[] {
  const kept = strongest(all);
  return kept.map((posting, at) => posting - Math.floor((kept[at - 1] ?? 0) / WEIGHTS) * WEIGHTS);
}

/** `before` has the address of the page in each slot of the index that this one replaces. */
export function buildIndex(pages: IndexedPage[], before: (string | undefined)[] = []): BuiltIndex {
  const slots = fillSlots(pages, before);
  const postings = postingsOf(slots);
  let total = 0;
  for (const { length } of postings.values()) total += Math.min(length, MAX_POSTINGS);
  const shards = 2 ** Math.max(0, Math.ceil(Math.log2(total / POSTINGS_PER_SHARD)));

  const termFiles = new Map<string, Shard>(
    Array.from({ length: shards }, (_, at) => [`terms/${at}.bin`, []]),
  );
  const spellings = new Map<string, string[]>();
  for (const term of [...postings.keys()].sort()) {
    const list = postings.get(term) ?? [];
    termFiles.get(shardFile(term, shards))?.push([term, list.length, packed(list)]);
    if (!isSpelled(term)) continue;
    const alike = spellings.get(spellingFile(term)) ?? [];
    spellings.set(spellingFile(term), alike);
    alike.push(term);
  }
  const rank = (term: string): number => Math.floor(Math.log2(postings.get(term)?.length ?? 1));
  for (const alike of spellings.values()) alike.sort((a, b) => rank(b) - rank(a));

  const files = new Map<string, unknown>([...termFiles, ...spellings]);
  for (let slot = 0; slot < slots.length; slot += PARTS_PER_FILE)
    files.set(textFile(slot), slots.slice(slot, slot + PARTS_PER_FILE));
  const passages = pages.reduce((sum, page) => sum + page.passages.length, 0);
  return { counts: { pages: pages.length, passages, shards }, files };
}
