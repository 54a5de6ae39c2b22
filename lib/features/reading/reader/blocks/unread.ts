// Signs that a page holds more than it has drawn. They are cheap, and only decide whether `explore` loads.
import { type Block, type Box, closestBox, type Outline } from './outline.ts';

export const SHOW_MORE =
  /^\W*(?:(?:(?:show|read|see|view) (?:the )?(?:more|all|full|rest)|expand|continue reading)\b.{0,24}|more|mehr (?:anzeigen|lesen)|weiterlesen|(?:voir|afficher) plus|lire la suite|(?:ver|leer|mostrar) (?:más|mais)|mostra (?:di più|altro)|(?:lees|toon) meer|показать (?:ещё|больше|полностью)|читать далее|展开.{0,2}|查看更多|(?:もっと見|続きを読|さらに表示).{0,2}|더 ?보기)\W*$/iu;
export const LOAD_MORE = /^\W*load (?:\d+ )?(?:more|older|earlier|previous)\b/i;
export const EDITOR = /\s(?:monaco-editor|cm-editor|CodeMirror|ace_editor)(?!\S)/;

export interface Unread {
  /** What may draw only some of its rows. Parents come first. */
  lists: Box[];
  /** Controls whose text is not in the page. */
  closed: Box[];
}

/** A script that places rows must say in pixels how much room they take. */
export function isSizedByScript(element: Element): boolean {
  const sized = [element, element.firstElementChild, element.lastElementChild];
  return sized.some((it) =>
    /(?:height|top|bottom|translate|padding|rows)[^;]*\d{3}/.test(it?.getAttribute('style') ?? ''),
  );
}

export function hasAlikeRows({ children, childElementCount: count }: Element): boolean {
  const tag = count > 3 ? children[1]?.localName : '';
  return (
    /^(?:div|li|article|tr|a|p)$|-/.test(tag ?? '') &&
    tag === children[count - 2]?.localName &&
    tag === children[count >> 1]?.localName
  );
}

function mayDrawMore({ element, rect, scrolls, names, role, tag }: Box): boolean {
  if (!rect || rect.height < 16) return false;
  if (EDITOR.test(names) || (role && element.ariaRowCount)) return true;
  if (scrolls && tag !== 'pre' && element.scrollHeight + element.scrollWidth > rect.height + rect.width + 40)
    return true;
  return (
    rect.height > 250 &&
    (isSizedByScript(element) || (hasAlikeRows(element) && element.children[1]?.localName !== 'p'))
  );
}

const isButton = ({ tag, role }: Box): boolean => tag === 'button' || role === 'button';

function isClosed({ element, tag, role }: Box): boolean {
  if (tag === 'summary') return element.matches('details:not([open]) > :only-child');
  return role === 'tab' ? element.ariaSelected !== 'true' : element.ariaExpanded === 'false';
}

export function findUnread({ boxes, blocks }: Outline, chosen: Block[]): Unread {
  // Where no script runs, nothing is drawn later.
  if (matchMedia('(scripting: none)').matches) return { lists: [], closed: [] };
  const kept = new Set(chosen);
  const nearContent = new Set<Box>();
  const hasText = new Set<Element | undefined>();
  const closed = new Set<Box>();
  blocks.forEach((block, index) => {
    if (!/^\W*loading\W*$/i.test(block.runs[0]?.text ?? ''))
      closestBox(block.box, ({ opener }) => !hasText.add(opener));
    // The label of a control is often dropped, though the text beside it is kept.
    if (!kept.has(block) && !blocks.slice(Math.max(index - 2, 0), index + 4).some((it) => kept.has(it)))
      return;
    for (const { text, box = block.box } of block.runs) {
      closestBox(box, (it) => nearContent.has(it) || !nearContent.add(it));
      if (text.length > 40 || !(SHOW_MORE.test(text) || LOAD_MORE.test(text))) continue;
      const button = closestBox(box, isButton);
      if (button || getComputedStyle(box.element).cursor === 'pointer') closed.add(button ?? box);
    }
  });
  const isOpen = ({ element }: Box): boolean => hasText.has(element) || element.ariaExpanded === 'true';
  return {
    lists: boxes.filter(
      (box) => (nearContent.has(box) || (box.rect?.width ?? 0) > innerWidth / 2) && mayDrawMore(box),
    ),
    closed: boxes.filter((box) => nearContent.has(box) && (closed.has(box) || isClosed(box)) && !isOpen(box)),
  };
}
