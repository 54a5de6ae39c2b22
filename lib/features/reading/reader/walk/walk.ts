import { isOwnRoot } from '../../../../page/off-limits.ts';
import { shownChildren } from '../../../../page/tree.ts';
import {
  flowsInline,
  isLegible,
  lookAt,
  type Surroundings,
  surroundingsOf,
  unfolded,
} from '../../../../page/visibility.ts';
import { BlockWriter } from '../blocks/block-writer.ts';
import { isFormula, isFrame, REPLACED, type ShadowOpener, UNREAD } from '../blocks/elements.ts';
import { type GapCode, LIMITS } from '../blocks/gaps.ts';
import type { Box, Outline, TextRun } from '../blocks/outline.ts';
import { type Context, type Details, enter } from './structure.ts';

const MEDIA = /^(?:video|canvas|embed|object)$/;
const INLINE_TAGS =
  /^(?:a|abbr|b|bdi|cite|code|del|em|font|i|img|ins|kbd|label|mark|q|s|small|span|strong|su[bp]|time|u|var)$/;

export interface WalkOptions {
  openShadow?: ShadowOpener;
  /** Read the markup, whatever the styles hide. */
  markup?: boolean;
  /** Pass over the site's menus and footer, which are often most of a page's elements. */
  skipsMenus?: boolean;
}

function isMenu(element: Element, tag: string, role: string, isFirst: boolean): boolean {
  const isHeader = isFirst && (tag === 'header' || role === 'banner');
  if (!isHeader && tag !== 'nav' && tag !== 'footer' && role !== 'navigation' && role !== 'contentinfo')
    return false;
  // A tag that was never closed may hold the whole page.
  return (
    !element.closest('main, article, blockquote, figure, [role=main]') &&
    !element.querySelector('main, h1, [role=main], [role=tab], dialog[open]') &&
    !(isHeader && (element.closest('section, li') || !element.querySelector('nav, ul')))
  );
}

/** Every field is there from the start, which makes each element's copy of it several times cheaper. */
function contextAt(box: Box, { corner, paint, fold }: Surroundings, indent = ''): Context {
  const none = undefined;
  return {
    ...{ box, corner, paint, fold, indent, control: false, inCell: false },
    ...{ link: none, mark: none, heading: none, code: none, list: none, table: none, row: none },
  };
}

/**
 * Reads an element, with its shadow roots and same-origin frames, in one pass that changes nothing. It gives up
 * where it first needs `loaded` and does not have it.
 */
export function walk(
  root: Element,
  { openShadow, markup, skipsMenus }: WalkOptions,
  loaded?: Details,
): Outline | undefined {
  const writer = new BlockWriter();
  const top: Box = { element: root, tag: '', role: '', names: '', depth: 0, fixed: false, scrolls: false };
  const boxes = [top];
  let elements = 0;
  const videos: HTMLVideoElement[] = [];
  const formulas: TextRun[] = [];
  const gaps = new Set<GapCode>();
  const openerOf = loaded?.openerFinder();
  let hasGivenUp = false;

  function details(): Details | undefined {
    hasGivenUp = !loaded;
    return loaded;
  }

  function visitFrame(frame: HTMLIFrameElement, { box, indent, paint }: Context): void {
    const inside = details()?.insideFrame(frame, paint);
    if (inside === 'foreign') writer.frame(frame, box);
    else if (inside) visit(inside, contextAt(box, surroundingsOf(inside), indent));
  }

  function visitText(data: string, node: Node, context: Context): void {
    const { paint, code } = context;
    if (!code && !data.trim()) {
      writer.spaceDue = true;
      return;
    }
    if (paint && !isLegible(paint, context.fold)) return;
    let text = data.slice(0, Math.max(LIMITS.chars - writer.chars, 0));
    if (text.length < data.length) gaps.add('too_large');
    if (code) return void writer.write(text, node, context);
    if (
      text.length < 40 &&
      /^\s*[\d.,]/.test(text) &&
      /[\d.,$¢-¥₠-⃀]$/.test(writer.last?.runs.at(-1)?.text ?? '')
    )
      text = details()?.joinPrice(text, node, context, writer) ?? text;
    if (!paint || !text.includes('\n') || paint.style.whiteSpaceCollapse === 'collapse')
      return void writer.write(text, node, context);
    for (const [index, line] of text.split('\n').entries()) {
      if (index) writer.breakLine(context);
      writer.write(line, node, context);
    }
  }

  function visitNode(node: Node, context: Context): void {
    const type = node.nodeType;
    if (type === 3) visitText((node as Text).data, node, context);
    else if (type === 1) visit(node as Element, context);
  }

  /** Writes what the element shows: its children, or what stands in their place. */
  function visitContent(context: Context, shadow: ShadowRoot | null, style?: CSSStyleDeclaration): void {
    const { box, paint, fold } = context;
    const { element, tag, role } = box;
    if (isFormula(box)) {
      // MathJax names its own after their context menu.
      box.names = '';
      const run = paint && !isLegible(paint, fold) ? undefined : writer.write('…', element, context);
      if (run) formulas.push(run);
      return;
    }
    const isEmpty =
      !element.firstChild && !shadow && (tag === 'input' || (!REPLACED.has(tag) && element.hasAttributes()));
    const mayBeSign =
      isEmpty || tag === 'img' || tag === 'svg' || (role && /img|checkbox|radio$|switch/.test(role));
    if (mayBeSign && details()?.writeSign(context, writer)) return;
    if (REPLACED.has(tag) || element.hasAttribute('contenteditable')) {
      if (MEDIA.test(tag))
        return void (details()?.noteMedia(element, style, videos, gaps) && writer.frame(element, box));
      if (isFrame(element)) return void visitFrame(element, context);
      const value = details()?.fieldText(element);
      if (value !== undefined) return void visitText(value, element, context);
    }
    if (tag === 'slot') for (const child of shownChildren(element)) visitNode(child, context);
    else if (tag !== 'svg' || element.textContent.trim())
      for (let child = (shadow ?? element).firstChild; child; child = child.nextSibling)
        visitNode(child, context);
  }

  /** A hidden element is read only if one click unfolds it, or if it is a checkbox that its label draws. */
  function visitHidden(element: Element, outer: Context, style: CSSStyleDeclaration): void {
    if (element.localName === 'input') return void details()?.writeHiddenTick(element, outer, writer);
    const opener = element.firstChild && details() && openerOf?.(element, outer);
    if (!opener) return;
    // The text of several tabs side by side means little without their names.
    if (
      (opener.role === 'tab' || /tab/.test(element.role + element.className)) &&
      opener !== element.previousElementSibling
    ) {
      writer.close();
      writer.write(`${loaded?.labelOf(opener).slice(0, 80)}:`, element, outer);
    }
    visit(element, { ...outer, ...unfolded(style, outer) }, opener);
  }

  function visit(element: Element, outer: Context, opener?: HTMLElement): void {
    if (hasGivenUp) return;
    if (++elements > LIMITS.elements || writer.chars >= LIMITS.chars || outer.box.depth >= LIMITS.depth)
      return void gaps.add('too_large');
    const tag = element.localName;
    if (UNREAD.has(tag) || (tag === 'noscript' && !element.checkVisibility())) return;
    const role = element.getAttribute('role') ?? '';
    if (isOwnRoot(element) || (skipsMenus && isMenu(element, tag, role, writer.chars < 500)))
      return void writer.breakLine(outer);
    // Looking at an element is most of the work, and the pictures of links and buttons say nothing.
    const isPicture = tag === 'svg' || tag === 'img' || tag === 'picture';
    if (isPicture && outer.control && !outer.inCell && !writer.isOpen) return;
    const style = markup ? undefined : getComputedStyle(element);
    const display = style && !opener ? style.display : INLINE_TAGS.test(tag) ? 'inline' : 'block';
    if (style && display === 'none') return void visitHidden(element, outer, style);
    if (tag === 'br') return void (outer.code ? writer.write('\n', element, outer) : writer.breakLine(outer));

    const look = style && !opener ? lookAt(element, style, outer, display) : undefined;
    // An unseen cell still takes its column.
    const isCell = tag === 'td' || tag === 'th';
    if (style && look?.concealed && !isCell) return void visitHidden(element, outer, style);
    // Line numbers and prompts in code are drawn so that copying leaves them out.
    if (outer.code && style?.userSelect === 'none' && outer.paint?.style.userSelect !== 'none') return;

    const box: Box = {
      element,
      tag,
      role,
      names: `${element.getAttribute('id') ?? ''} ${element.getAttribute('class') ?? ''}`,
      parent: outer.box,
      depth: outer.box.depth + 1,
      fixed: look?.fixed ?? false,
      scrolls: look?.scrolls ?? false,
      rect: look?.rect,
      opener,
    };
    boxes.push(box);
    const context = { ...outer };
    context.box = box;
    if (look) {
      context.paint = look.paint;
      context.corner = look.corner;
    }

    const flows = flowsInline(display);
    const breaks = !flows && !display.startsWith('inline') && display !== 'math';
    // An inline box stands apart from its neighbours, unless it is one letter of an animated word.
    const apart = !flows && !breaks && (element.firstChild?.nodeValue?.length ?? 2) > 1;
    if (breaks) writer.breakLine(outer);
    const finish = enter(context, writer, details, style);
    if (apart && !finish) writer.spaceDue = true;
    if (!look?.concealed) visitContent(context, openShadow ? openShadow(element) : element.shadowRoot, style);
    if (breaks) writer.breakLine(outer);
    else if (apart && !finish) writer.spaceDue = true;
    finish?.();
  }

  const context = contextAt(top, surroundingsOf(root));
  if (root.parentElement) context.table = details()?.tableAround(root);
  visit(root, context);
  writer.close();
  return hasGivenUp ? undefined : { boxes, blocks: writer.blocks, videos, formulas, gaps };
}
