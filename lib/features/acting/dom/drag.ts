import { sleep } from '../../../base/async.ts';
import { SidelongError } from '../../../base/failure.ts';
import { ForeignFrame } from '../../../page/frames.ts';
import { elementAt, type Point } from '../../../page/geometry.ts';
import { isHtml, lineage } from '../../../page/tree.ts';
import type { Args } from '../primitives/catalog.ts';
import { dragPath } from '../primitives/drag-path.ts';
import type { Value } from '../primitives/protocol.ts';
import type { Action, Stage } from './action.ts';
import { clickEffects, labelledConsequence } from './effects.ts';
import { fireBoth, firePointer, hover, mouseInit } from './events.ts';
import { approach, type Landing, land, type Spot, spotOf, subjectOf } from './spot.ts';

interface Gesture {
  move(to: Landing): void;
  drop(at: Landing): void;
  cancel(at: Landing): void;
}

const held = (at: Landing): MouseEventInit => ({ ...mouseInit(at), buttons: 1 });

const pointerGesture: Gesture = {
  move: (to) => hover(to, held(to)),
  drop: (at) => fireBoth(at.hit, 'up', mouseInit(at)),
  cancel: (at) => firePointer(at.hit, 'pointercancel', mouseInit(at)),
};

/** HTML drag and drop, which the browser starts only for a real mouse. Undefined if the page does not use it. */
function startNativeGesture(start: Landing): Gesture | undefined {
  const source = lineage(start.hit).find((each) => isHtml(each) && each.draggable);
  const dataTransfer = new DataTransfer();
  const fire = (element: Element, type: string, at: Landing): boolean =>
    element.dispatchEvent(new DragEvent(type, { ...held(at), dataTransfer }));
  if (!source || !fire(source, 'dragstart', start)) return undefined;

  let over: Element | undefined;
  let accepted = false;
  return {
    move(to): void {
      fire(source, 'drag', to);
      if (over !== to.hit) {
        fire(to.hit, 'dragenter', to);
        if (over) fire(over, 'dragleave', to);
      }
      over = to.hit;
      accepted = !fire(to.hit, 'dragover', to);
    },
    drop(at): void {
      if (over) fire(over, accepted ? 'drop' : 'dragleave', at);
      fire(source, 'dragend', at);
    },
    cancel: (at) => fire(source, 'dragend', at),
  };
}

async function endsOf(from: Spot, to: Spot, stage: Stage): Promise<[Landing, Point]> {
  land(to);
  const start = await approach(from, stage);
  const end = land(to).point;
  if (elementAt(start.point) === start.hit) return [start, end];
  throw new SidelongError('target_not_actionable', 'Both ends of a drag must be in view at once.');
}

function spotsOf({ from, to }: Args<'pointer.drag'>): [Spot, Spot] {
  const spotAt = (end: typeof from): Spot => spotOf('x' in end ? end : { locator: end });
  const start = spotAt(from);
  try {
    return [start, spotAt(to)];
  } catch (error) {
    if (!(error instanceof ForeignFrame)) throw error;
    throw new SidelongError('frame_cross_origin', 'A drag cannot end in a frame of another origin.');
  }
}

export function drag(args: Args<'pointer.drag'>): Action {
  const [from, to] = spotsOf(args);
  return {
    targets: [subjectOf(from), subjectOf(to)],
    // Pressing and releasing on one control is a click by another name.
    effects:
      subjectOf(from) === subjectOf(to)
        ? clickEffects(to.element)
        : { consequence: labelledConsequence(subjectOf(to)) },
    async run(stage): Promise<Value> {
      const [start, end] = await endsOf(from, to, stage);
      const { path, pauseMs } = dragPath(start.point, end, args);
      hover(start);
      // A browser starts no drag of its own after a cancelled press.
      const gesture =
        (fireBoth(start.hit, 'down', held(start)) && startNativeGesture(start)) || pointerGesture;
      let at = start;
      try {
        for (const point of path) {
          await sleep(pauseMs, stage.signal);
          at = { point, hit: elementAt(point) ?? at.hit };
          stage.presence.place(point);
          gesture.move(at);
        }
        await sleep(pauseMs, stage.signal);
      } catch (error) {
        gesture.cancel(at);
        throw error;
      }
      gesture.drop(at);
      return { dragged: true, from: start.point, to: end };
    },
    async ready(stage): Promise<Point[]> {
      const [start, end] = await endsOf(from, to, stage);
      return [start.point, end];
    },
  };
}
