import type { Block } from './outline.ts';
import type { Selection } from './selection.ts';
import { ACTION_LABEL, COPYRIGHT } from './vocabulary.ts';

const isControl = ({ heading, chars, controlChars }: Block): boolean =>
  !heading && controlChars >= 0.9 * chars;
const target = (block: Block | undefined): string | undefined => block?.runs[0]?.link?.href;

/** "Reply" leads somewhere else each time, or nowhere. An author or a tag always leads to the same place. */
function isRepeatedAction(text: string, copies: Block[]): boolean {
  if (copies.length < 4 || text.length > 40 || /\d|sold out|stock/i.test(text)) return false;
  const first = target(copies[0]);
  return !first || first.endsWith('#') || new Set(copies.map(target)).size > copies.length / 2;
}

/** Drops single lines that say nothing new: the labels of buttons, and second copies. */
export function dropRepeats(selection: Selection): void {
  const { chars } = selection.amounts();
  const places = new Map<string, { block: Block; index: number }[]>();
  for (const [index, block] of selection.blocks.entries()) {
    if (!chars({ start: index, end: index + 1 }) || block.row || block.code) continue;
    const text = selection.text(index);
    const copies = places.get(text) ?? [];
    copies.push({ block, index });
    places.set(text, copies);
  }
  // A reference repeats its descriptions on purpose.
  const isReference = selection.blocks.some(({ code }) => code);
  for (const [text, copies] of places) {
    const blocks = copies.map(({ block }) => block);
    const isAction = ACTION_LABEL.test(text) || isRepeatedAction(text, blocks);
    const isCopyright = text.length < 200 && COPYRIGHT.test(text);
    for (const [n, { block, index }] of copies.entries()) {
      const before = copies[n - 1];
      const isSecondParagraph =
        n === 1 && copies.length === 2 && text.length > 80 && !block.prefix && !isReference;
      // A card links its picture and its title, with the same words.
      const isEcho =
        before &&
        text.length > 15 &&
        index - before.index < 6 &&
        target(before.block) &&
        (!target(block) || target(block) === target(before.block));
      if ((isAction && isControl(block)) || isCopyright || isSecondParagraph || isEcho) {
        selection.drop({ start: index, end: index + 1 });
      }
    }
  }
}
