import type { Block } from '../blocks/outline.ts';
import type { Selection } from './selection.ts';

export const ACTION_LABEL =
  /^(?:reply|quote|share|like|report|save|copy|copy link|edit|follow|subscribe|close|print|tweet|next|prev|previous|back|back to top|compare|quick (?:view|add|shop)|(?:read|learn|see|show|view|load) (?:more|less|all)|(?:shop|buy) now|add to \w+|skip to [\w ]+|log ?in|sign (?:in|up)|advertisement|loading)\W*$/i;

const COPYRIGHT = /^(?:©|copyright (?:©|\d{4}))|all rights reserved\.?$/i;

const target = (block: Block | undefined): string | undefined => block?.runs[0]?.link?.href;

/** "Reply" leads somewhere else each time, or nowhere. An author or a tag always leads to the same place. */
function isRepeatedAction(text: string, copies: (Block | undefined)[]): boolean {
  if (text.length > 40 || /[\d☑☐]|sold out|stock/i.test(text)) return false;
  const first = target(copies[0]);
  return !first || first.endsWith('#') || new Set(copies.map(target)).size > copies.length / 2;
}

/** Drops single lines that say nothing new: the labels of buttons, and second copies. */
export function dropRepeats({ blocks, texts, dropped, places }: Selection): void {
  texts.forEach((text, index) => {
    if (!text || dropped[index] || blocks[index]?.row || blocks[index]?.code) return;
    if (!places.get(text)?.push(index)) places.set(text, [index]);
  });
  // A reference repeats its descriptions on purpose.
  const isReference = blocks.some(({ code }) => code);
  places.forEach((copies, text) => {
    const isRepeated =
      copies.length > 3 &&
      isRepeatedAction(
        text,
        copies.map((index) => blocks[index]),
      );
    copies.forEach((index, n) => {
      const block = blocks[index];
      const before = copies[n - 1];
      if (!block) return;
      const isControl = !block.heading && block.controlChars >= 0.9 * block.chars;
      const isSecondParagraph =
        n === 1 && copies.length === 2 && text.length > 80 && !block.prefix && !isReference;
      // A card links its picture and its title, with the same words.
      const linked = before !== undefined && text.length > 15 && index - before < 6 && target(blocks[before]);
      const isEcho = linked && (target(block) ?? linked) === linked;
      const isAction = isControl && (isRepeated || ACTION_LABEL.test(text));
      if (isAction || isSecondParagraph || isEcho || (text.length < 200 && COPYRIGHT.test(text)))
        dropped[index] = 1;
    });
  });
}
