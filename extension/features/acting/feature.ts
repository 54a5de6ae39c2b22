import { SidelongError } from '../../../lib/base/failure.ts';
import { createDebugger } from '../../../lib/features/acting/debugger/debugger.ts';
import { acting } from '../../../lib/features/acting/feature.ts';
import type { PagePrimitives } from '../../../lib/features/acting/primitives/protocol.ts';
import type { Driver } from '../../../lib/features/acting/tools/driver.ts';
import type { Feature } from '../../../lib/host/feature.ts';
import type { Host } from '../../../lib/host/host.ts';
import { contentScript } from '../../chrome/content-script.ts';
import { framesOf } from '../../chrome/frames.ts';
import { chromeBrowser } from './browser.ts';
import { sendToDebugger } from './debugger.ts';

const script = contentScript<PagePrimitives>('primitives');

const driver: Driver = {
  primitives: async (tab, path) => {
    if (!path.length) return script({ tabId: tab.id });
    const frame = (await framesOf(tab.id)).find((each) => each.path?.join() === path.join());
    if (frame) return script(frame.target);
    throw new SidelongError('frame_cross_origin', 'Chrome keeps extensions out of that frame.');
  },
  browser: chromeBrowser,
  // A constant of the build, so that the normal one has none of this code.
  debugger: import.meta.env.MODE === 'debugger' ? createDebugger(sendToDebugger) : undefined,
};

export const chromeActing = (host: Host): Feature => acting(host, async () => driver, { screenshots: true });
