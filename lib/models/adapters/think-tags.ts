import type { ModelEvent } from '../model.ts';

type Piece = Extract<ModelEvent, { text: string }>;

const OPENERS = ['<think>', '<thinking>', '<thought>'];

/**
 * Separates reasoning that a model writes in tags, which may be split across chunks. Only a tag that opens
 * the answer counts, so an answer can still talk about such tags.
 */
export class ThinkTags {
  #state: 'start' | 'thinking' | 'after' | 'text' = 'start';
  #held = '';
  #closer = '';

  push(chunk: string): Piece[] {
    this.#held += chunk;
    const pieces: Piece[] = [];
    if (this.#state === 'start') {
      const start = this.#held.trimStart();
      const opener = OPENERS.find((tag) => start.startsWith(tag));
      if (!opener && OPENERS.some((tag) => tag.startsWith(start))) return pieces;
      this.#state = opener ? 'thinking' : 'text';
      if (opener) {
        this.#closer = opener.replace('<', '</');
        this.#held = start.slice(opener.length);
      }
    }
    if (this.#state === 'thinking') {
      const end = this.#held.indexOf(this.#closer);
      if (end < 0) {
        const tag = this.#held.lastIndexOf('<');
        return this.#release(tag >= 0 && this.#closer.startsWith(this.#held.slice(tag)) ? tag : undefined);
      }
      pieces.push(...this.#release(end));
      this.#held = this.#held.slice(this.#closer.length);
      this.#state = 'after';
    }
    if (this.#state === 'after') {
      this.#held = this.#held.trimStart();
      if (this.#held) this.#state = 'text';
    }
    return [...pieces, ...this.#release()];
  }

  /** Whatever was held back because it might have become a tag. */
  end(): Piece[] {
    return this.#release();
  }

  #release(length = this.#held.length): Piece[] {
    const text = this.#held.slice(0, length);
    this.#held = this.#held.slice(length);
    return text ? [{ type: this.#state === 'thinking' ? 'reasoning' : 'text', text }] : [];
  }
}
