import { SidelongError } from '../../../base/failure.ts';

import { describe, nameOf, roleOf, takesValue } from '../../../page/accessibility.ts';
import { pathOf } from '../../../page/frame-path.ts';
import { ForeignFrame, foreignFrameToward } from '../../../page/frames.ts';

import { contentOrigin, isClear, isRendered, type Point } from '../../../page/geometry.ts';
import { sight } from '../../../page/locate/sight.ts';
import { identityOf, isRefTo } from '../../../page/refs.ts';
import {
  type ActingName,
  isActing,
  isObserving,
  type ObservingName,
  parseArgs,
} from '../primitives/catalog.ts';
import { mapFields, shift } from '../primitives/coordinates.ts';
import type {
  Handoff,
  Happenings,
  Inspection,
  PagePrimitives,
  PrimitiveCall,
  Reply,
  Value,
} from '../primitives/protocol.ts';
import type { Action, Stage } from './action.ts';
import { iconName } from './icons.ts';
import { actions, observers } from './implementations.ts';
import { Presence } from './presence.ts';
import { inspectToolForm } from './tool-form.ts';
import { unhookPage, Vigil } from './vigil.ts';

/** A watch ends by itself if nobody comes to ask for it. */
const LINGER_MS = 3000;

/** A reading may go on across a page load, but not onto another origin. */
function observe<Name extends ObservingName>(
  name: Name,
  { args, handle }: PrimitiveCall,
  signal: AbortSignal,
): Value | Promise<Value> {
  if (handle && handle !== origin) throw new SidelongError('target_changed', `The page has left ${handle}.`);
  return observers[name](parseArgs(name, args), signal);
}

function planNamed<Name extends ActingName>(name: Name, args: unknown): Action {
  return actions[name](parseArgs(name, args));
}

function plan({ name, args }: PrimitiveCall): Action {
  if (isActing(name)) return planNamed(name, args);
  throw new SidelongError('capability_unavailable', `A page has no primitive ${name}.`);
}

/** Tells one page load from the next, even at the same URL. */
const load = performance.timeOrigin;

function inspect({ targets, effects }: Action): Inspection {
  const [main] = targets;
  const intent = {
    origin: main?.ownerDocument.defaultView?.origin ?? origin,
    target: main && { role: roleOf(main), name: nameOf(main) || (takesValue(main) ? '' : iconName(main)) },
    ...effects,
  };
  return { ...intent, handle: JSON.stringify([load, intent, targets.map(identityOf)]) };
}

function changed({ targets: [main] }: Action): SidelongError {
  const now = main ? ` It is now ${describe(main)}.` : '';
  return new SidelongError(
    'target_changed',
    `The target changed after it was checked, so nothing was done.${now}`,
  );
}

function handoff(error: ForeignFrame, args: unknown): Handoff {
  const { frame, selectorsUsed } = error;
  const path = frame.contentWindow && pathOf(frame.contentWindow);
  if (!path) throw error;
  if (!isRendered(frame)) throw new SidelongError('frame_not_found', 'The frame is hidden.');
  const { x, y } = contentOrigin(frame);
  const inner = mapFields(shift(args, { x: -x, y: -y }), (key, value) => {
    if (key === 'frame') return [value].flat().slice(selectorsUsed);
    // A ref to the frame itself means all of it.
    return key === 'ref' && typeof value === 'string' && isRefTo(value, frame) ? '' : value;
  });
  return { path, args: inner };
}

async function reply<T>({ args }: PrimitiveCall, work: () => T | Promise<T>): Promise<Reply<T>> {
  try {
    return { done: await work(), origin };
  } catch (error) {
    if (error instanceof ForeignFrame) return { handoff: handoff(error, args) };
    throw error;
  }
}

/** The primitives of this document. `sign` is the text that tells the user that the agent is acting. */
export function createPagePrimitives(sign?: string): PagePrimitives {
  const presence = new Presence(sign);

  async function perform<T>(
    call: PrimitiveCall,
    signal: AbortSignal,
    work: (action: Action, stage: Stage) => T | Promise<T>,
  ): Promise<T> {
    signal.throwIfAborted();
    const action = plan(call);
    const { handle } = inspect(action);
    if (call.handle !== undefined && call.handle !== handle) throw changed(action);
    const recheck = (): void => {
      const again = plan(call);
      const same = again.targets.every((each, index) => each === action.targets[index]);
      if (!same || inspect(again).handle !== handle) throw changed(again);
    };
    presence.show();
    try {
      return await work(action, { signal, presence, recheck, sighted: call.sighted, files: call.files });
    } finally {
      if (signal.aborted) presence.hide();
    }
  }

  let vigil: Vigil | undefined;
  let lingering: ReturnType<typeof setTimeout> | undefined;

  function endVigil(): void {
    clearTimeout(lingering);
    vigil?.end();
    vigil = undefined;
    unhookPage();
  }

  async function act({ watch }: PrimitiveCall, action: Action, stage: Stage): Promise<Value> {
    if (!watch) return action.run(stage);
    clearTimeout(lingering);
    vigil?.end();
    const own = new Vigil(watch.answers);
    vigil = own;
    let lingers = false;
    try {
      const value = await action.run(stage);
      lingers = watch.lingers;
      return { ...value, happened: own.soFar() };
    } finally {
      if (lingers) lingering = setTimeout(endVigil, LINGER_MS);
      else endVigil();
    }
  }

  return {
    async settle(signal): Promise<Happenings> {
      clearTimeout(lingering);
      const own = vigil ?? new Vigil();
      vigil = own;
      await own.settle(signal).finally(() => vigil === own && endVigil());
      return own.soFar();
    },
    inspect: (call) =>
      reply(call, () => {
        if (!isObserving(call.name)) {
          const action = plan(call);
          return { ...inspect(action), sighting: call.sighted ? sight(action.targets[0]) : undefined };
        }
        parseArgs(call.name, call.args);
        return { origin, handle: origin };
      }),
    run: (call, signal) =>
      reply(call, () =>
        isObserving(call.name)
          ? observe(call.name, call, signal)
          : perform(call, signal, (action, stage) => act(call, action, stage)),
      ),
    ready: (call, signal) =>
      reply(call, () =>
        perform(call, signal, async ({ ready }, stage) => ({ points: (await ready?.(stage)) ?? [] })),
      ),
    isClear: async (point) => isClear(point),
    inspectToolForm: async (name, fields) => inspectToolForm(name, fields),
    async frameOrigin(path): Promise<Point> {
      return contentOrigin(foreignFrameToward(path));
    },
  };
}
