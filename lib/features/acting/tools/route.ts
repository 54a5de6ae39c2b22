import { SidelongError, toFailure } from '../../../base/failure.ts';
import type { Tab } from '../../../base/tabs.ts';
import type { FramePath } from '../../../page/frames.ts';
import type { Point } from '../../../page/geometry.ts';
import { FrameError } from '../../../tools/frame-error.ts';
import type { PagePrimitives, PrimitiveCall, Reply } from '../primitives/protocol.ts';
import type { Driver } from './driver.ts';

const MAX_FRAME_DEPTH = 6;

export interface Routed<T> {
  done: T;
  /** The origin of the frame that answered, if that is not the top one. */
  frameOrigin?: string;
  path: FramePath;
  /** Where that frame now lies in the tab's viewport. */
  offset(): Promise<Point>;
}

/** Asks the top frame, then whichever frame of another origin it hands the call on to. */
export async function route<T>(
  driver: Driver,
  tab: Tab,
  call: PrimitiveCall,
  ask: (page: PagePrimitives, call: PrimitiveCall) => Promise<Reply<T>>,
): Promise<Routed<T>> {
  const hops: { parent: PagePrimitives; path: FramePath }[] = [];
  const offset = async (): Promise<Point> => {
    const origins = await Promise.all(hops.map(({ parent, path }) => parent.frameOrigin(path)));
    return origins.reduce((sum, { x, y }) => ({ x: sum.x + x, y: sum.y + y }), { x: 0, y: 0 });
  };
  let { args } = call;
  while (hops.length <= MAX_FRAME_DEPTH) {
    const path = hops.at(-1)?.path ?? [];
    const page = await driver.primitives(tab, path);
    const reply = await ask(page, { ...call, args }).catch((error: unknown) => {
      const { code, message } = toFailure(error);
      throw hops.length ? new FrameError(code, message) : error;
    });
    if ('done' in reply)
      return { done: reply.done, frameOrigin: hops.length ? reply.origin : undefined, path, offset };
    hops.push({ parent: page, path: reply.handoff.path });
    args = reply.handoff.args;
  }
  throw new SidelongError('frame_not_found', `Frames are followed only ${MAX_FRAME_DEPTH} deep.`);
}
