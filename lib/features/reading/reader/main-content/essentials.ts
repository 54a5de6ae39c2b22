// What people ask about, though labelled pages often leave it out.
import type { Selection } from './selection.ts';
import { isProduct, type Subject } from './subject.ts';
import { KIND, PRICE, SITE_FRAME } from './vocabulary.ts';

const SPECS_HEADING = /^(?:\w+ )?(?:spec(?:ification)?s?|details|dimensions)\b/i;

/** Takes back some of what the classifier dropped. `ruledOut` is what the rules had dropped before it. */
export function keepEssentials(selection: Selection, subject: Subject, ruledOut: Uint8Array): void {
  const { blocks, texts, homes, dropped, title } = selection;
  const keep = (index: number): void => {
    dropped[index] &&= ruledOut[index] ?? 1;
  };
  const hasSpecs = isProduct(subject, texts);
  const tables = new Set(blocks.map(({ row }, index) => !dropped[index] && row?.table));
  let inSpecs = false;
  blocks.forEach(({ row, heading, runs }, index) => {
    const text = texts[index] ?? '';
    const within = homes[index]?.within ?? 0;
    if (heading) inSpecs = SPECS_HEADING.test(text);
    if (index === title || (row && tables.has(row.table))) keep(index);
    if (subject.isDiscussion && within & KIND.comments) keep(index);
    // A field with something in it, and the label before it.
    if (
      runs.some(
        ({ node, text }) =>
          text.includes('☑') || (/^(?:INPUT|TEXTAREA)$/.test(node.nodeName) && !text.includes('☐')),
      )
    ) {
      keep(index);
      keep(index - 1);
    }
    if (hasSpecs && index > title && (within & (KIND.specs | KIND.term) || (inSpecs && text.length < 200)))
      keep(index);
  });
  // A heading or a label stays with what it introduces.
  for (let index = blocks.length - 2; index >= 0; index--)
    if (!dropped[index + 1] && (blocks[index]?.heading || texts[index]?.endsWith(':'))) keep(index);
}

/** A product's price stays whatever is said of its box, which is often a sidebar. */
export function keepPrice({ texts, homes, dropped, title }: Selection, subject: Subject): void {
  const isPrice = (text: string, index: number): boolean =>
    index >= title - 3 &&
    text.length < 100 &&
    !((homes[index]?.within ?? 0) & (SITE_FRAME | KIND.related | KIND.popup)) &&
    PRICE.test(text);
  const first = isProduct(subject, texts) ? texts.findIndex(isPrice) : -1;
  // An old price and a price by weight stand beside it.
  for (let index = first; first >= 0 && index < first + 4; index++)
    if (isPrice(texts[index] ?? '', index)) dropped[index] = 0;
}
