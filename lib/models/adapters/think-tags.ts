import type { ModelEvent } from '../model.ts';

const OPENERS = ['<think>', '<thinking>', '<thought>'];

/** A tag after a space or a quotation mark, in code, or after its opener, is being talked about. */
function isMention(before: string): boolean {
  return /[ "'“(]$|<think/.test(before) || (before.match(/`+/g)?.length ?? 0) % 2 === 1;
}

/**
 * Separates reasoning that a model writes in tags, which may be split across chunks. Only a tag that opens
 * the answer counts, so an answer can still talk about such tags. Some chat templates write the opening tag
 * themselves, and then the answer has only the closing one.
 */
export class ThinkTags {
  #state: 'start' | 'thinking' | 'unopened' | 'after' | 'text' = 'start';
  #held = '';
  #closer = '</think>';
  #written = '';

  push(chunk: string): ModelEvent[] {
    this.#held += chunk;
    const pieces: ModelEvent[] = [];
    if (this.#state === 'start') {
      const start = this.#held.trimStart();
      const opener = OPENERS.find((tag) => start.startsWith(tag));
      if (!opener && OPENERS.some((tag) => tag.startsWith(start))) return pieces;
      this.#state = opener ? 'thinking' : 'unopened';
      if (opener) {
        this.#closer = opener.replace('<', '</');
        this.#held = start.slice(opener.length);
      }
    }
    if (this.#state === 'thinking' || this.#state === 'unopened') {
      const end = this.#held.indexOf(this.#closer);
      if (end < 0) {
        const tag = this.#held.lastIndexOf('<');
        return this.#release(tag >= 0 && this.#closer.startsWith(this.#held.slice(tag)) ? tag : undefined);
      }
      pieces.push(...this.#release(end));
      if (this.#state === 'unopened') {
        if (isMention(this.#written)) {
          this.#state = 'text';
          return [...pieces, ...this.#release()];
        }
        pieces.push({ type: 'was_reasoning' });
      }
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
  end(): ModelEvent[] {
    return this.#release();
  }

  #release(length = this.#held.length): ModelEvent[] {
    const text = this.#held.slice(0, length);
    this.#written += text;
    this.#held = this.#held.slice(length);
    return text ? [{ type: this.#state === 'thinking' ? 'reasoning' : 'text', text }] : [];
  }
}
