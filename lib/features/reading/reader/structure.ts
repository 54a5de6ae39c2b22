import { TableGrid } from '../../../page/table-grid.ts';
import { isElement, isTag } from '../../../page/tree.ts';
import type { BlockWriter, Setting } from './block-writer.ts';

/** The list, table and row that the walk is in. */
export interface Structure extends Setting {
  list?: { next?: number; step: number };
  table?: { element: Element; grid: TableGrid };
  /** `starts` has the first block of each column so far. */
  row?: { starts: number[]; header: boolean };
}

/** What to do once the element's children are read. */
type Finish = (() => void) | undefined;

const MAX_INDENT = 24;

const TABLE_PARTS: Record<string, string | undefined> = {
  table: 'table',
  grid: 'table',
  treegrid: 'table',
  tr: 'row',
  row: 'row',
  td: 'cell',
  cell: 'cell',
  gridcell: 'cell',
  rowheader: 'cell',
  th: 'header',
  columnheader: 'header',
};

function codeLanguage(pre: Element): string {
  const names = [pre, pre.firstElementChild, pre.parentElement].map((it) => it?.getAttribute('class'));
  return /\blang(?:uage)?-([\w+#-]{1,20})/.exec(names.join(' '))?.[1] ?? '';
}

function enterItem(item: HTMLLIElement, context: Structure, writer: BlockWriter): Finish {
  const { list, indent } = context;
  let marker = '- ';
  if (list?.next !== undefined) {
    const number = item.hasAttribute('value') ? item.value : list.next;
    marker = `${Math.max(number, 0)}. `;
    list.next = number + list.step;
  }
  writer.marker = indent + marker;
  if (indent.length < MAX_INDENT) context.indent += ' '.repeat(marker.length);
  return () => {
    writer.marker = undefined;
  };
}

function enterTablePart(element: Element, part: string, context: Structure, writer: BlockWriter): Finish {
  const { table, row: outerRow, box } = context;
  if (part === 'table') {
    context.table = { element, grid: new TableGrid() };
    context.row = undefined;
  } else if (part === 'row' && table) {
    const row = { starts: [], header: true };
    context.row = row;
    return () => {
      writer.close();
      writer.joinRow(row.starts, box, table.element, row.header);
      table.grid.endRow();
    };
  } else if (table && outerRow) {
    const { starts } = outerRow;

    writer.close();
    context.row = undefined;
    const { start: column, columns } = table.grid.place(element);
    const start = writer.blocks.length;
    while (starts.length <= column) starts.push(start);
    return () => {
      writer.close();
      for (let i = 1; i < columns; i++) starts.push(writer.blocks.length);
      if (part === 'cell' && writer.blocks.length > start) outerRow.header &&= !!element.closest('thead');
    };
  }
  return undefined;
}

/** Neighbouring links, tags and figures often have only a margin between them. */
function standsApart({ previousSibling: before, localName }: Element, style?: CSSStyleDeclaration): boolean {
  if (!before || !isElement(before)) return false;
  if (localName === before.localName && /^(?:a|li|button|time)$/.test(localName)) return true;
  if (style?.display !== 'inline') return false;
  const { marginInlineEnd, paddingInlineEnd } = getComputedStyle(before);
  const gaps = [marginInlineEnd, paddingInlineEnd, style.marginInlineStart, style.paddingInlineStart];
  return gaps.some((gap) => Number.parseFloat(gap) >= 3);
}

/** Notes in `context` what the element means for the text inside it. */
export function enter(
  element: Element,
  context: Structure,
  writer: BlockWriter,
  style?: CSSStyleDeclaration,
): Finish {
  const { tag, role } = context.box;
  if (context.code) return undefined;
  if (style?.textDecorationLine === 'line-through') context.mark = 'struck';
  if (standsApart(element, style)) writer.space();
  if (/^(?:button|select|input)$/.test(tag) || role === 'button' || role === 'tab') context.control = true;

  if (isTag(element, 'a') && element.hasAttribute('href')) {
    context.link = element;
    context.control = true;
  } else if (/^h[1-6]$/.test(tag) || role === 'heading') {
    writer.close();
    context.heading = Math.min(Math.max(Number(element.ariaLevel ?? tag[1]) || 2, 1), 6);
    return () => writer.close();
  } else if (tag === 'pre' || (tag === 'code' && style?.display === 'block')) {
    writer.close();
    context.code = { language: codeLanguage(element) };
    return () => writer.close();
  } else if (tag === 'code' || tag === 'kbd') context.mark = 'code';
  // Or ten to the power of three would read as 103.
  else if (tag === 'sup' && /^[-−]?\d+$/.test(element.textContent)) writer.write('^', element, context);
  else if (tag === 'blockquote' && context.indent.length < MAX_INDENT) context.indent += '> ';
  else if (tag === 'ul' || tag === 'menu') context.list = { step: 0 };
  else if (isTag(element, 'ol')) {
    const fromLength = element.reversed && !element.hasAttribute('start');
    const next = fromLength ? element.childElementCount : element.start;
    context.list = { next, step: element.reversed ? -1 : 1 };
  } else if (isTag(element, 'li') && !style?.display.startsWith('inline')) {
    return enterItem(element, context, writer);
  }

  const part = TABLE_PARTS[role] ?? TABLE_PARTS[tag];
  return part ? enterTablePart(element, part, context, writer) : undefined;
}
