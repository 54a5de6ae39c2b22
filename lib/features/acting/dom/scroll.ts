import { SidelongError } from '../../../base/failure.ts';
import { describe } from '../../../page/accessibility.ts';
import { documentOf } from '../../../page/frames.ts';
import { canScroll, isViewport, visibleBox } from '../../../page/geometry.ts';
import { locateScope } from '../../../page/locate/locate.ts';
import { elementOf } from '../../../page/refs.ts';
import { selectAll } from '../../../page/selectors.ts';
import { isTag, lineage } from '../../../page/tree.ts';
import type { Args } from '../primitives/catalog.ts';
import type { Value } from '../primitives/protocol.ts';
import type { Action } from './action.ts';

type Axis = 'x' | 'y';

/** The page itself, or in an application that never scrolls as a whole, its largest scrolling area. */
function mainScroller(root: Document, axis: Axis): Element {
  const page = root.scrollingElement ?? root.documentElement;
  if (canScroll(page, axis)) return page;
  const area = (element: Element): number => {
    const box = visibleBox(element);
    return box ? box.width * box.height : 0;
  };
  const areas = selectAll(root, '*').filter((each) => canScroll(each, axis) && area(each));
  return areas.sort((a, b) => area(b) - area(a))[0] ?? page;
}

function scrollerOf({ ref, scope, item_selector, delta_x, delta_y }: Args<'viewport.scroll'>): Element {
  const axis = Math.abs(delta_x) > Math.abs(delta_y) ? 'x' : 'y';
  const root = ref ? elementOf(ref) : scope ? locateScope(scope, item_selector).root : document.body;
  if (isTag(root, 'iframe')) return mainScroller(documentOf(root), axis);
  if (isTag(root, 'body', 'html')) return mainScroller(root.ownerDocument, axis);
  // Maps use a scroll of no distance as a pause.
  if (!delta_x && !delta_y) return root;
  const scroller = [root, ...selectAll(root, '*'), ...(ref ? lineage(root) : [])].find((each) =>
    canScroll(each, axis),
  );
  if (scroller) return scroller;
  throw new SidelongError('target_not_scrollable', `Nothing in ${describe(root)} scrolls along ${axis}.`);
}

export function scroll(args: Args<'viewport.scroll'>): Action {
  const scroller = scrollerOf(args);
  const position = (): { scroll_x: number; scroll_y: number } => ({
    scroll_x: scroller.scrollLeft,
    scroll_y: scroller.scrollTop,
  });
  return {
    // The text of a scrolling area changes all the time, so the call is not held to it.
    targets: [],
    run(): Value {
      const before = position();
      scroller.scrollBy({ left: args.delta_x, top: args.delta_y, behavior: 'instant' });
      const after = position();
      const moved = before.scroll_x !== after.scroll_x || before.scroll_y !== after.scroll_y;
      return { moved, target: isViewport(scroller) ? 'viewport' : 'element', before, after };
    },
  };
}
