import { pathOf } from '../../../page/frame-path.ts';

/**
 * Where a window stands among the tab's frames, such as `/0/2`. A frame and its parent can each work it out,
 * across origins and without a message. Frames inside shadow roots have none.
 */
export function windowPath(view: Window): string | undefined {
  return pathOf(view)
    ?.map((index) => `/${index}`)
    .join('');
}
