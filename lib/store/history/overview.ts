import { serial } from '../../base/async.ts';
import { oncePer } from '../../base/once-per.ts';
import { allHeads } from './catalog.ts';
import { conversationOfKey, type Head, headSlot, newestFirst } from './format.ts';
import { isPackKey } from './packs.ts';
import type { Records } from './records.ts';

const MAX_KEPT_CHARS = 50_000_000;

const BITS = 8192;

/** Each three letters of a text set one bit, which rules most texts out without reading them. */
const bitAt = (text: string, at: number): number =>
  (text.charCodeAt(at) * 961 + text.charCodeAt(at + 1) * 31 + text.charCodeAt(at + 2)) % BITS;

const inOrder = (heads: Head[]): Head[] =>
  heads.sort((a, b) => Number(b.info.pinned) - Number(a.info.pinned) || newestFirst(a.info, b.info));

/** What listing and searching need, in memory for as long as the store vouches that it is current. */
export class Overview {
  readonly #records: Records;
  readonly #inTurn = serial();
  #heads?: Head[];
  #changed = new Set<string>();
  /** A head is replaced when its conversation changes, and its text goes with it. */
  readonly #texts = new WeakMap<Head, { text: string; trigrams: Uint8Array }>();
  #chars = 0;

  constructor(records: Records) {
    this.#records = records;
    records.store.watch?.((keys) => {
      for (const key of keys) {
        const id = isPackKey(key) ? '' : conversationOfKey(key);
        if (id !== undefined) this.#changed.add(id);
      }
    });
  }

  /** Pinned first, then the newest. */
  heads(): Promise<Head[]> {
    return this.#inTurn(async () => {
      const [known, changed] = [this.#heads, this.#changed];
      if (known && !changed.size) return known;
      // If a read fails, the next starts afresh.
      [this.#heads, this.#changed] = [undefined, new Set()];
      const heads = known && !changed.has('') ? await this.#renewed(known, changed) : await this.#anew();
      if (this.#records.store.watch) this.#heads = heads;
      return heads;
    });
  }

  async #anew(): Promise<Head[]> {
    this.#chars = 0;
    return inOrder(await allHeads(this.#records));
  }

  async #renewed(known: Head[], changed: Set<string>): Promise<Head[]> {
    const fresh = await this.#records.read([...changed].map(headSlot));
    return inOrder([
      ...fresh.filter((head) => head !== undefined),
      ...known.filter(({ info }) => !changed.has(info.id)),
    ]);
  }

  /** A test for the words, which passes a conversation whose text it does not hold. */
  mayHave(words: string[]): (head: Head) => boolean {
    const bits = words.flatMap((word) => Array.from(word.slice(2), (_, at) => bitAt(word, at)));
    return (head) => {
      const known = this.#texts.get(head);
      if (!known) return true;
      return (
        bits.every((bit) => (known.trigrams[bit >> 3] ?? 0) & (1 << (bit & 7))) &&
        words.every((word) => known.text.includes(word))
      );
    };
  }

  keepText(head: Head, text: string): void {
    if (this.#chars > MAX_KEPT_CHARS || this.#texts.has(head) || !this.#records.store.watch) return;
    this.#chars += text.length;
    const trigrams = new Uint8Array(BITS / 8);
    for (let at = 0; at < text.length - 2; at++) {
      const bit = bitAt(text, at);
      trigrams[bit >> 3] = (trigrams[bit >> 3] ?? 0) | (1 << (bit & 7));
    }
    this.#texts.set(head, { text, trigrams });
  }
}

export const overviewOf = oncePer((records: Records) => new Overview(records));
