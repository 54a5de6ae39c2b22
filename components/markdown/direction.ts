import type { Block } from './parse/lex-blocks.ts';

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** By the first letter, as `dir="auto"` does. A container cannot use that, since it skips children with a `dir`. */
export function directionOf(text: string): 'ltr' | 'rtl' | undefined {
  const letter = /\p{L}/u.exec(text)?.[0];
  if (!letter) return undefined;
  return RIGHT_TO_LEFT.test(letter) ? 'rtl' : 'ltr';
}

export function leadingText([first]: Block[]): string {
  if (first?.type === 'paragraph' || first?.type === 'heading') return first.text;
  if (first?.type === 'quote') return leadingText(first.blocks);
  return first?.type === 'list' ? leadingText(first.items[0]?.blocks ?? []) : '';
}
