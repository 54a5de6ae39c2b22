import { describeTarget } from '../../../page/locate/describe.ts';
import type { Target } from '../../../page/locate/target.ts';
import { precedes } from '../../../page/locate/traits.ts';
import { lineage } from '../../../page/tree.ts';
import { itemAround } from './list.ts';
import { clickedBy } from './listen.ts';

/** Call it as the element is pressed. It gives the way to what the element was dropped on, if on anything. */
export function beginDrag(pressed: Element): (x: number, y: number) => Target | undefined {
  const item = pressed.closest('[draggable=true]') ?? itemAround(pressed) ?? pressed;
  const { parentElement: parent, nextElementSibling: next } = item;
  return (x, y) => {
    const hasMoved = item.isConnected && (item.parentElement !== parent || item.nextElementSibling !== next);
    if (hasMoved) {
      // A sortable list moves the item as it is dragged. It has taken the place of a neighbour.
      const wentDown = item.parentElement === parent && next && precedes(next, item);
      const place = (wentDown ? item.previousElementSibling : item.nextElementSibling) ?? item.parentElement;
      return place ? describeTarget(place) : undefined;
    }
    const isCopy = (each: Element): boolean => each.textContent === item.textContent;
    const under = pressed.ownerDocument
      .elementsFromPoint(x, y)
      .find((each) => !item.contains(each) && !isCopy(each));
    return under && !lineage(item).includes(under) ? describeTarget(clickedBy(under)) : undefined;
  };
}
