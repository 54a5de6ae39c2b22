import { isElement, isTag, shownChildren } from '../../../page/tree.ts';
import {
  flowsInline,
  isLegible,
  lookAt,
  type Surroundings,
  surroundingsOf,
} from '../../../page/visibility.ts';
import { BlockWriter, type Setting } from './block-writer.ts';
import { isFrame, isText, isUnread, type ShadowOpener, standInText } from './elements.ts';
import { type GapCode, LIMITS } from './gaps.ts';
import type { Box, Outline } from './outline.ts';
import { enter, type Structure } from './structure.ts';

/** Smaller frames are buttons, badges and trackers. */
const MIN_FRAME = { width: 100, height: 40 };
const MEDIA = /^(?:video|canvas|embed|object)$/;
const INLINE_TAGS =
  /^(?:a|abbr|b|bdi|cite|code|del|em|font|i|img|ins|kbd|label|mark|q|s|small|span|strong|su[bp]|time|u|var)$/;

export interface WalkOptions {
  openShadow?: ShadowOpener;
  /** Read the markup, whatever the styles hide. */
  markup?: boolean;
}

type Context = Structure & Surroundings;

/** Reads a document, with its shadow roots and same-origin frames, in one pass that changes nothing. */
export function walk(root: Document, { openShadow, markup }: WalkOptions): Outline {
  const writer = new BlockWriter();
  const top: Box = { tag: '', role: '', names: '', depth: 0 };
  const boxes = [top];
  let elements = 0;
  const videos: HTMLVideoElement[] = [];
  const gaps = new Set<GapCode>();

  function visitDocument(shown: Document, { box, indent }: Setting): void {
    if (shown.documentElement && shown.defaultView)
      visit(shown.documentElement, { box, indent, ...surroundingsOf(shown) });
  }

  function visitFrame(frame: HTMLIFrameElement, context: Context): void {
    if (context.paint?.style.visibility === 'hidden' || frame.src.startsWith('chrome-extension:')) return;
    if (frame.offsetWidth < MIN_FRAME.width || frame.offsetHeight < MIN_FRAME.height) return;
    const inner = frame.contentDocument;
    const loaded = inner && (inner.URL !== 'about:blank' || inner.body?.firstChild || !frame.src);
    if (loaded && inner.contentType !== 'application/pdf') visitDocument(inner, context);
    else writer.frame(frame, context.box);
  }

  function visitMedia(element: Element, style?: CSSStyleDeclaration): void {
    const { width, height } = element.getBoundingClientRect();
    if (style?.visibility !== 'visible' || width < MIN_FRAME.width || height < MIN_FRAME.height) return;
    if (isTag(element, 'video')) {
      const isDecoration = element.muted && element.loop && !element.controls && !element.textTracks.length;
      if (!isDecoration) videos.push(element);
    } else if (element.localName !== 'canvas') {
      if (!/^image|svg/.test(element.getAttribute('type') ?? '')) gaps.add('embedded_file');
    } else if (width * height > 0.3 * innerWidth * innerHeight) gaps.add('canvas');
  }

  function visitText(data: string, node: Node, context: Context): void {
    const { paint, code } = context;
    if (!code && !/\S/.test(data)) {
      writer.space();
      return;
    }
    if (paint && !isLegible(paint)) return;
    const text = data.slice(0, Math.max(LIMITS.chars - writer.chars, 0));
    if (text.length < data.length) gaps.add('too_large');
    const keepsLines = !code && text.includes('\n') && paint && paint.style.whiteSpaceCollapse !== 'collapse';
    for (const [index, line] of (keepsLines ? text.split('\n') : [text]).entries()) {
      if (index) writer.breakLine(context);
      writer.write(line, node, context);
    }
  }

  function visitChildren(element: Element, context: Context): void {
    for (const child of shownChildren(element, openShadow?.(element))) {
      if (isText(child)) visitText(child.data, child, context);
      else if (isElement(child)) visit(child, context);
    }
  }

  function visit(element: Element, outer: Context): void {
    if (++elements > LIMITS.elements || writer.chars >= LIMITS.chars || outer.box.depth >= LIMITS.depth) {
      gaps.add('too_large');
      return;
    }
    const tag = element.localName;
    if (isUnread(element, tag) || (tag === 'noscript' && !element.checkVisibility())) return;
    const style = markup ? undefined : getComputedStyle(element);
    const display = style?.display ?? (INLINE_TAGS.test(tag) ? 'inline' : 'block');
    if (display === 'none') {
      if (element.role === 'tabpanel' && element.firstChild) gaps.add('closed_tabs');
      return;
    }
    if (tag === 'br') {
      if (outer.code) writer.write('\n', element, outer);
      else writer.breakLine(outer);
      return;
    }

    const flows = flowsInline(display);
    const { rect, concealed, paint, corner = outer.corner } = style ? lookAt(element, style, outer) : {};
    // An unseen cell still takes its column.
    if (concealed && !/^t[dh]$/.test(tag)) return;
    if (MEDIA.test(tag)) {
      visitMedia(element, style);
      return;
    }
    // Line numbers and prompts in code are drawn so that copying leaves them out.
    if (outer.code && style?.userSelect === 'none' && outer.paint?.style.userSelect !== 'none') return;

    const box: Box = {
      tag,
      role: element.getAttribute('role') ?? '',
      names: `${element.getAttribute('id') ?? ''} ${element.getAttribute('class') ?? ''}`,
      parent: outer.box,
      depth: outer.box.depth + 1,
      fixed: rect && style?.position === 'fixed',
      rect,
    };
    boxes.push(box);
    const context: Context = { ...outer, box, paint, corner };

    const breaks = !flows && !display.startsWith('inline') && display !== 'math';
    // An inline box stands apart from its neighbours, unless it is one letter of an animated word.
    const apart = !flows && !breaks && (element.firstChild?.nodeValue?.length ?? 2) > 1;
    if (breaks) writer.breakLine(outer);
    else if (apart) writer.space();

    const finish = enter(element, context, writer, style);
    const shown = concealed ? '' : standInText(element, tag);
    if (shown !== undefined) visitText(shown, element, context);
    else if (isFrame(element)) visitFrame(element, context);
    else visitChildren(element, context);

    if (breaks) writer.breakLine(outer);
    else if (apart) writer.space();
    finish?.();
  }

  visitDocument(root, { box: top, indent: '' });
  writer.close();
  return { boxes, blocks: writer.blocks, videos, gaps };
}
