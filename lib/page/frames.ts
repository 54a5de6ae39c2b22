import { SidelongError } from '../base/failure.ts';
import { pathOf } from './frame-path.ts';
import { selectAll, selectPreferred } from './selectors.ts';
import { isTag } from './tree.ts';

/** A frame's place in its tab: its index in each parent's `window.frames`, from the top. */
export type FramePath = number[];

/** The search has reached a frame of another origin. A host that can run code there may carry on inside it. */
export class ForeignFrame extends SidelongError<'frame_cross_origin'> {
  readonly frame: HTMLIFrameElement;
  /** How many of the call's `frame` selectors led here. */
  readonly selectorsUsed: number;

  constructor(frame: HTMLIFrameElement, selectorsUsed = 0) {
    super(
      'frame_cross_origin',
      'The target is in a frame of another origin, which cannot be reached from here.',
    );
    this.frame = frame;
    this.selectorsUsed = selectorsUsed;
  }
}

export function framesIn(root: Document): HTMLIFrameElement[] {
  return selectAll(root, 'iframe').filter((each) => isTag(each, 'iframe'));
}

export function documentOf(frame: HTMLIFrameElement, selectorsUsed = 0): Document {
  if (frame.contentDocument) return frame.contentDocument;
  throw new ForeignFrame(frame, selectorsUsed);
}

/** The document that a chain of iframe selectors leads to. */
export function enterFrames(selectors: string | string[] = []): Document {
  return [selectors]
    .flat()
    .filter(Boolean)
    .reduce((outer, selector, index) => {
      const frame = selectPreferred(outer, selector).find((each) => isTag(each, 'iframe'));
      if (frame) return documentOf(frame, index + 1);
      throw new SidelongError('frame_not_found', `No frame matches ${JSON.stringify(selector)}.`);
    }, document);
}

/** The first frame of another origin on the way to `path`. */
export function foreignFrameToward(
  path: FramePath,
  root: Document = document,
): HTMLIFrameElement | undefined {
  const frame = framesIn(root).find(({ contentWindow }) => {
    const own = contentWindow && pathOf(contentWindow);
    return own?.every((index, depth) => index === path[depth]);
  });
  return frame?.contentDocument ? foreignFrameToward(path, frame.contentDocument) : frame;
}

/** Passes the element through, unless it is only the outside of a frame of another origin. */
export function notForeign(element: Element): Element {
  if (isTag(element, 'iframe')) documentOf(element);
  return element;
}
