import { isTag } from '../../../../page/tree.ts';
import type { Paint } from '../../../../page/visibility.ts';
import type { GapCode } from '../blocks/gaps.ts';

/** Smaller ones are buttons, badges and trackers. */
const isSmall = (width: number, height: number): boolean => width < 100 || height < 40;

/** The root of a frame that a person can see, or word that the walk cannot enter it. */
export function insideFrame(frame: HTMLIFrameElement, paint?: Paint): Element | 'foreign' | undefined {
  if (paint?.style.visibility === 'hidden' || frame.src.startsWith('chrome-extension:')) return undefined;
  if (isSmall(frame.offsetWidth, frame.offsetHeight)) return undefined;
  const inner = frame.contentDocument;
  const isLoaded = inner && (inner.URL !== 'about:blank' || inner.body?.firstChild || !frame.src);
  if (!isLoaded || inner.contentType === 'application/pdf') return 'foreign';
  return inner.defaultView ? inner.documentElement : undefined;
}

function embedsPdf(element: Element): boolean {
  const url = element.getAttribute('src') ?? element.getAttribute('data');
  return (
    Boolean(url) && (element.getAttribute('type') === 'application/pdf' || /\.pdf(?:$|[?#])/i.test(url ?? ''))
  );
}

/** Adds a video to `videos`, and a canvas or an embedded file to `gaps`. True for a PDF, which is read as a frame. */
export function noteMedia(
  element: Element,
  style: CSSStyleDeclaration | undefined,
  videos: HTMLVideoElement[],
  gaps: Set<GapCode>,
): element is HTMLEmbedElement | HTMLObjectElement {
  const { width, height } = element.getBoundingClientRect();
  if (style?.visibility !== 'visible' || isSmall(width, height)) return false;
  if (isTag(element, 'video')) {
    const isDecoration = element.muted && element.loop && !element.controls && !element.textTracks.length;
    if (!isDecoration) videos.push(element);
  } else if (element.localName !== 'canvas') {
    if (embedsPdf(element)) return true;
    if (!/^image|svg/.test(element.getAttribute('type') ?? '')) gaps.add('embedded_file');
  } else if (width * height > 0.3 * innerWidth * innerHeight) gaps.add('canvas');
  return false;
}
