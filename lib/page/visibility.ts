// The one rule for whether a person can make out a text.
import { lineage } from './tree.ts';

/** The top left corner of all that a person can scroll to, in the viewport's coordinates. */
export interface Corner {
  x: number;
  y: number;
}

const WHITE = 'rgb(255, 255, 255)';
const TRANSPARENT = /^rgba\(.*, 0(?:\.0[0-4]\d*)?\)$|\/ 0\)$/;
const EMPTY_CLIP = /^(?:inset\((?:50|100)%|circle\(0|rect\((?:[01]px,? ?){4}\))/;
/** Further than any screen reaches. */
const FAR = 9000;

/** An element's computed style, and those of the elements around it. */
export interface Paint {
  style: CSSStyleDeclaration;
  outer?: Paint;
  /** The nearest background colour, once known. */
  ground?: string;
}

/** What a walk down the tree carries along. */
export interface Surroundings {
  paint?: Paint;
  corner: Corner;
  /** Inside a closed fold, which is judged as if open. All that an `invisible` one holds inherits that. */
  fold?: 'closed' | 'invisible';
}

/** The corner for what is inside an element that may scroll. */
function scrolledCorner(element: Element, style: CSSStyleDeclaration, outer: Corner): Corner {
  const x = style.direction === 'rtl' ? element.scrollWidth - element.clientWidth : element.scrollLeft;
  const reversed = style.flexDirection === 'column-reverse';
  return { x: outer.x - x, y: outer.y - (reversed ? element.scrollHeight : element.scrollTop) };
}

/** Many pages hold a section transparent until it is scrolled to or unfolded. People do see those. */
function fadesIn(element: Element, style: CSSStyleDeclaration, { fold }: Surroundings): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  const inFlow = style.position === 'static' || style.position === 'relative';
  const animated =
    style.transform !== 'none' || style.transitionDuration !== '0s' || style.animationName !== 'none';
  return inFlow && animated && (!!fold || top > innerHeight * 0.75 || bottom < 0);
}

/** What is folded away has no place yet, so its styles must tell where it would be. */
function wouldBeConcealed(element: Element, style: CSSStyleDeclaration): boolean {
  const lengths = (...values: string[]): number[] => values.map(Number.parseFloat);
  const offsets = lengths(style.left, style.top, style.right, style.marginLeft, style.marginTop);
  const sizes = lengths(style.width, style.height, style.maxWidth, style.maxHeight);
  return (
    offsets.some((offset) => offset < -900) ||
    (style.overflow !== 'visible' && sizes.some((size) => size <= 1)) ||
    /scale.?\(0\)|\d{4}px/.test(`${element.computedStyleMap?.().get('transform')} scale(${style.scale})`)
  );
}

/** Whether what a box holds is clipped away, or lies where nobody can scroll to. */
function isOutOfSight(element: Element, style: CSSStyleDeclaration, rect: DOMRect, corner: Corner): boolean {
  if (rect.width > 1 && rect.height > 1) return rect.right <= corner.x || rect.bottom <= corner.y;
  // The body's overflow applies to the viewport instead.
  if (style.overflow !== 'visible' && element.localName !== 'body') return true;
  return style.transform.startsWith('matrix(0, 0,') || style.scale === '0';
}

function groundOf(paint: Paint | undefined): string {
  if (!paint) return WHITE;
  if (!paint.ground) {
    const own = paint.style.backgroundColor;
    paint.ground = own === 'rgba(0, 0, 0, 0)' || TRANSPARENT.test(own) ? groundOf(paint.outer) : own;
  }
  return paint.ground;
}

/** Whether nothing else may lie between the text and its ground, such as a picture. */
function liesOnGround(paint: Paint | undefined): boolean {
  if (!paint) return true;
  const { backgroundColor, backgroundImage, position, display, colorScheme, color } = paint.style;
  if (backgroundImage !== 'none') return false;
  if (!TRANSPARENT.test(backgroundColor)) return true;
  // A dark scheme that a meta tag asked for shows only in the root's white text.
  const dark = colorScheme.includes('dark') || (!paint.outer && color === WHITE);
  return position === 'static' && display !== 'grid' && !dark && liesOnGround(paint.outer);
}

/** Whether the element's own text can be made out. Its children may differ. */
export function isLegible(paint: Paint, fold?: Surroundings['fold']): boolean {
  const { style } = paint;
  if (style.visibility !== 'visible' && fold !== 'invisible') return false;
  if (Number.parseFloat(style.fontSize) < 3 || Number.parseFloat(style.textIndent) < -900) return false;
  const { color } = style;
  const blends = TRANSPARENT.test(color)
    ? style.backgroundClip !== 'text' && paint.outer?.style.backgroundClip !== 'text'
    : color === groundOf(paint) && liesOnGround(paint);
  return !blends || style.textShadow !== 'none' || style.webkitTextStrokeWidth !== '0px';
}

export const flowsInline = (display: string): boolean =>
  display === 'inline' || display === 'contents' || display.startsWith('ruby');

/** What a person sees of an element, and the surroundings of what is inside it. */
export interface Look extends Surroundings {
  paint: Paint;
  /** Whether it and all inside it is kept from view, though it is displayed. */
  concealed: boolean;
  fixed: boolean;
  scrolls: boolean;
  rect?: DOMRect;
}

export function lookAt(
  element: Element,
  style: CSSStyleDeclaration,
  outer: Surroundings,
  display = style.display,
): Look {
  const { corner, fold } = outer;
  const { position } = style;
  const paint = { style, outer: outer.paint, ground: undefined };
  const look: Look = { paint, corner, fold, concealed: false, fixed: false, scrolls: false, rect: undefined };
  const { opacity } = style;
  if (opacity !== '1' && Number(opacity) < 0.05 && !fadesIn(element, style, outer)) look.concealed = true;
  else if (flowsInline(display)) {
    look.concealed =
      position === 'relative' &&
      (fold ? wouldBeConcealed(element, style) : element.getBoundingClientRect().right < corner.x);
  } else {
    const rect = fold ? undefined : element.getBoundingClientRect();
    const { overflow, clipPath } = style;
    look.rect = rect;
    look.fixed = position === 'fixed';
    if (overflow !== 'visible') {
      look.corner = scrolledCorner(element, style, corner);
      look.scrolls = /auto|scroll/.test(overflow);
    }
    look.concealed =
      (rect ? isOutOfSight(element, style, rect, corner) : wouldBeConcealed(element, style)) ||
      (style.contentVisibility === 'hidden' && element.getAttribute('hidden') !== 'until-found') ||
      (clipPath !== 'none' && EMPTY_CLIP.test(clipPath)) ||
      (look.fixed && !!rect && (rect.left >= innerWidth || rect.top >= innerHeight)) ||
      ((look.fixed || position === 'absolute') &&
        (EMPTY_CLIP.test(style.getPropertyValue('clip')) || Number.parseFloat(style.left) >= FAR - corner.x));
  }
  return look;
}

/** The surroundings inside a hidden element with this style, as they would be once it was shown. */
export function unfolded(style: CSSStyleDeclaration, { paint, corner, fold }: Surroundings): Surroundings {
  const isInvisible = fold === 'invisible' || style.visibility !== 'visible';
  return { paint: { style, outer: paint }, corner, fold: isInvisible ? 'invisible' : 'closed' };
}

/** The surroundings that the elements around this one make, and whether any of them is kept from view. */
export function surroundingsOf(element: Element): Surroundings & { concealed?: boolean } {
  const { documentElement: root, defaultView: view } = element.ownerDocument;
  const overhang = getComputedStyle(root).direction === 'rtl' ? root.scrollWidth : 0;
  let around: Surroundings = { corner: { x: -(view?.scrollX ?? 0) - overhang, y: -(view?.scrollY ?? 0) } };
  for (const outer of lineage(element).slice(1).reverse()) {
    const look = lookAt(outer, getComputedStyle(outer), around);
    if (look.concealed) return look;
    around = look;
  }
  return around;
}
