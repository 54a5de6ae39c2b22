import { attempt, SidelongError } from '../../../lib/base/failure.ts';
import { newId } from '../../../lib/base/id.ts';
import type { PagePrimitives } from '../../../lib/features/acting/primitives/protocol.ts';
import type { Hands } from '../../../lib/features/acting/tools/driver.ts';
import { contentScript } from '../../chrome/content-script.ts';
import { framesOf } from '../../chrome/frames.ts';
import { chromeBrowser } from './browser.ts';
import { sendToDebugger } from './debugger.ts';
import type { PrimitivesScript } from './primitives.content.ts';

const script = contentScript<PrimitivesScript>('primitives');

function primitivesIn(target: chrome.scripting.InjectionTarget): PagePrimitives {
  function cancellable<T>(signal: AbortSignal, work: (id: string) => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    const id = newId();
    const cancel = (): void => void attempt(() => script(target, 'cancel', id));
    signal.addEventListener('abort', cancel);
    return work(id).finally(() => signal.removeEventListener('abort', cancel));
  }
  return {
    inspect: (call) => script(target, 'inspect', call),
    run: (call, signal) => cancellable(signal, (id) => script(target, 'run', call, id)),
    ready: (call, signal) => cancellable(signal, (id) => script(target, 'ready', call, id)),
    isClear: (point) => script(target, 'isClear', point),
    frameOrigin: (path) => script(target, 'frameOrigin', path),
    inspectToolForm: (name, fields) => script(target, 'inspectToolForm', name, fields),
  };
}

export const chromeHands: Hands = {
  primitives: async (tab, path) => {
    if (!path.length) return primitivesIn({ tabId: tab.id });
    const frame = (await framesOf(tab.id)).find((each) => each.path?.join() === path.join());
    if (frame) return primitivesIn(frame.target);
    throw new SidelongError('frame_cross_origin', 'Chrome keeps extensions out of that frame.');
  },
  browser: chromeBrowser,
  // Chrome defines it only for the build whose manifest asks for it.
  debug: chrome.debugger && sendToDebugger,
};
