// The one rule for whether a person can make out a text.

/** The top left corner of all that a person can scroll to, in the viewport's coordinates. */
export interface Corner {
  x: number;
  y: number;
}

const WHITE = 'rgb(255, 255, 255)';
const TRANSPARENT = /^rgba\(.*, 0\)$|\/ 0\)$/;
const EMPTY_CLIP = /^(?:inset\((?:50|100)%|circle\(0|rect\((?:[01]px,? ?){4}\))/;
/** Further right than any screen reaches. */
const FAR_RIGHT = 9000;

/** The corner for what is inside an element that may scroll. */
function scrolledCorner(element: Element, style: CSSStyleDeclaration, outer: Corner): Corner {
  const x = style.direction === 'rtl' ? element.scrollWidth - element.clientWidth : element.scrollLeft;
  const reversed = style.flexDirection === 'column-reverse';
  return { x: outer.x - x, y: outer.y - (reversed ? element.scrollHeight : element.scrollTop) };
}

/** Many pages hold a section transparent until it is scrolled to. People do see those. */
function fadesInOnScroll(element: Element, style: CSSStyleDeclaration): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  const inFlow = style.position === 'static' || style.position === 'relative';
  const animated =
    style.transform !== 'none' || style.transitionDuration !== '0s' || style.animationName !== 'none';
  return inFlow && animated && (top > innerHeight * 0.75 || bottom < 0);
}

/** Whether the element and all inside it is kept from view, though it has a box. */
function isConcealed(
  element: Element,
  style: CSSStyleDeclaration,
  rect: DOMRect | undefined,
  corner: Corner,
): boolean {
  if (Number(style.opacity) < 0.05 && !fadesInOnScroll(element, style)) return true;
  if (!rect) return style.position === 'relative' && element.getBoundingClientRect().right < corner.x;
  const { position } = style;
  if (style.contentVisibility === 'hidden') return element.getAttribute('hidden') !== 'until-found';
  if (rect.width <= 1 || rect.height <= 1) {
    // The body's overflow applies to the viewport instead.
    if (style.overflow !== 'visible' && element.localName !== 'body') return true;
    if (style.transform.startsWith('matrix(0, 0,') || style.scale === '0') return true;
  } else if (rect.right <= corner.x || rect.bottom <= corner.y) return true;
  if (EMPTY_CLIP.test(style.clipPath)) return true;
  if (position !== 'absolute' && position !== 'fixed') return false;
  if (position === 'fixed' && (rect.left >= innerWidth || rect.top >= innerHeight)) return true;
  return EMPTY_CLIP.test(style.getPropertyValue('clip')) || Number.parseFloat(style.left) >= FAR_RIGHT;
}

/** An element's computed style, and those of the elements around it. */
export interface Paint {
  style: CSSStyleDeclaration;
  outer?: Paint;
  /** The plain colour behind it, once known. Empty when a picture may lie there. */
  backdrop?: string;
}

function backdrop(paint: Paint | undefined): string {
  if (!paint) return WHITE;
  if (paint.backdrop === undefined) {
    const { backgroundColor, backgroundImage, position, display, colorScheme, color } = paint.style;
    // A dark scheme that a meta tag asked for shows only in the root's white text.
    const dark = colorScheme.includes('dark') || (!paint.outer && color === WHITE);
    if (backgroundImage !== 'none') paint.backdrop = '';
    else if (!TRANSPARENT.test(backgroundColor)) paint.backdrop = backgroundColor;
    else if (position !== 'static' || display === 'grid' || dark) paint.backdrop = '';
    else paint.backdrop = backdrop(paint.outer);
  }
  return paint.backdrop;
}

/** Whether the element's own text can be made out. Its children may differ. */
export function isLegible(paint: Paint): boolean {
  const { style } = paint;
  if (style.visibility !== 'visible' || Number.parseFloat(style.fontSize) < 3) return false;
  if (Number.parseFloat(style.textIndent) < -900) return false;
  const { color } = style;
  const blends = TRANSPARENT.test(color)
    ? style.backgroundClip !== 'text' && paint.outer?.style.backgroundClip !== 'text'
    : color === backdrop(paint);
  return !blends || style.textShadow !== 'none' || style.webkitTextStrokeWidth !== '0px';
}

/** What a walk down the tree carries along. */
export interface Surroundings {
  paint?: Paint;
  corner: Corner;
}

export function surroundingsOf({ documentElement: root, defaultView: view }: Document): Surroundings {
  const overhang = getComputedStyle(root).direction === 'rtl' ? root.scrollWidth : 0;
  return { corner: { x: -(view?.scrollX ?? 0) - overhang, y: -(view?.scrollY ?? 0) } };
}

export const flowsInline = (display: string): boolean =>
  display === 'inline' || display === 'contents' || display.startsWith('ruby');

/** Whether a rendered element is kept from view, and the surroundings of what is inside it. */
export function lookAt(
  element: Element,
  style: CSSStyleDeclaration,
  outer: Surroundings,
): Required<Surroundings> & { concealed: boolean; rect?: DOMRect } {
  const rect = flowsInline(style.display) ? undefined : element.getBoundingClientRect();
  const corner =
    rect && style.overflow !== 'visible' ? scrolledCorner(element, style, outer.corner) : outer.corner;
  return {
    rect,
    corner,
    paint: { style, outer: outer.paint },
    concealed: isConcealed(element, style, rect, outer.corner),
  };
}
