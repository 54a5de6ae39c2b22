import { isElement, isTag } from '../../../../page/tree.ts';
import type { Surroundings } from '../../../../page/visibility.ts';
import type { BlockWriter, Setting } from '../blocks/block-writer.ts';
import type { InTable } from './tables.ts';

export type Details = typeof import('./details.ts');

/** All that the elements around a place in the walk make of it. */
export interface Context extends Setting, InTable, Surroundings {
  list?: { next?: number; step: number };
}

/** What to do once the element's children are read. */
type Finish = (() => void) | undefined;

const MAX_INDENT = 24;

function codeLanguage(pre: Element): string {
  const names = [pre, pre.firstElementChild, pre.parentElement].map((it) => it?.getAttribute('class'));
  return /\blang(?:uage)?-([\w+#-]{1,20})/.exec(names.join(' '))?.[1] ?? '';
}

function enterItem(item: HTMLLIElement, context: Context, writer: BlockWriter): Finish {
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

/** Neighbouring links, tags and figures often have only a margin between them. */
function standsApart({ previousSibling: before, localName }: Element, style?: CSSStyleDeclaration): boolean {
  if (!before || !isElement(before)) return false;
  if (localName === before.localName && /^(?:a|li|button|time)$/.test(localName)) return true;
  if (style?.display !== 'inline') return false;
  const { marginInlineEnd, paddingInlineEnd } = getComputedStyle(before);
  const gaps = [marginInlineEnd, paddingInlineEnd, style.marginInlineStart, style.paddingInlineStart];
  return gaps.some((gap) => Number.parseFloat(gap) >= 3);
}

/** Notes in `context` what its box's element means for the text inside it. */
export function enter(
  context: Context,
  writer: BlockWriter,
  details: () => Details | undefined,
  style?: CSSStyleDeclaration,
): Finish {
  const { element, tag, role } = context.box;
  if (context.code) return undefined;
  if (style?.textDecorationLine.includes('line-through')) context.mark = 'struck';
  if (writer.isOpen && !writer.spaceDue) {
    const mayBeShifted =
      tag === 'sup' ||
      tag === 'sub' ||
      (style && (style.verticalAlign !== 'baseline' || style.top !== 'auto'));
    const finish = mayBeShifted && details()?.enterScript(context, writer, style);
    if (finish) return finish;
    writer.spaceDue = standsApart(element, style);
  }
  if (tag === 'button' || tag === 'select' || tag === 'input' || role === 'button' || role === 'tab')
    context.control = true;

  if (tag === 'a' && isTag(element, 'a') && element.hasAttribute('href')) {
    context.link = element;
    context.control = true;
  } else if (role === 'heading' || (tag.length === 2 && /h[1-6]/.test(tag))) {
    writer.close();
    context.heading = Math.min(Math.max(Number(element.ariaLevel ?? tag[1]) || 2, 1), 6);
    return () => writer.close();
  } else if (tag === 'pre' || (tag === 'code' && style?.display === 'block')) {
    writer.close();
    context.code = { language: codeLanguage(element) };
    return () => writer.close();
  } else if (tag === 'code' || tag === 'kbd') context.mark = 'code';
  else if (tag === 'blockquote' && context.indent.length < MAX_INDENT) context.indent += '> ';
  else if (tag === 'ul' || tag === 'menu') context.list = { step: 0 };
  else if (tag === 'ol' && isTag(element, 'ol')) {
    const fromLength = element.reversed && !element.hasAttribute('start');
    const next = fromLength ? element.childElementCount : element.start;
    context.list = { next, step: element.reversed ? -1 : 1 };
  } else if (tag === 'li' && !role.endsWith('row') && isTag(element, 'li')) {
    if (!style?.display.startsWith('inline')) return enterItem(element, context, writer);
  }
  const isTablePart = context.table
    ? role || tag[0] === 't'
    : tag === 'table' || (role && /table|grid$/.test(role));
  return isTablePart ? details()?.enterTable(context, writer) : undefined;
}
