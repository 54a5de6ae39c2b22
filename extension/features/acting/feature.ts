import { SidelongError } from '../../../lib/base/failure.ts';
import type { Tab } from '../../../lib/base/tabs.ts';
import { createDebugger } from '../../../lib/features/acting/debugger/debugger.ts';
import { acting } from '../../../lib/features/acting/feature.ts';
import { hookPage } from '../../../lib/features/acting/primitives/page-hooks.ts';
import type { PagePrimitives } from '../../../lib/features/acting/primitives/protocol.ts';
import type { Driver } from '../../../lib/features/acting/tools/driver.ts';
import type { Feature } from '../../../lib/host/feature.ts';
import type { Host } from '../../../lib/host/host.ts';
import type { FramePath } from '../../../lib/page/frames.ts';
import { assertReadable } from '../../../lib/tools/never-read.ts';
import { contentScript } from '../../chrome/content-script.ts';
import { framesOf } from '../../chrome/frames.ts';
import { chromeBrowser } from './browser.ts';
import { sendToDebugger } from './debugger.ts';

const script = contentScript<PagePrimitives>('primitives');

async function targetOf(host: Host, tab: Tab, path: FramePath): Promise<chrome.scripting.InjectionTarget> {
  if (!path.length) return { tabId: tab.id };
  const frame = (await framesOf(tab.id)).find((each) => each.path?.join() === path.join());
  if (!frame) throw new SidelongError('frame_cross_origin', 'Chrome keeps extensions out of that frame.');
  // Even an error may quote a frame.
  for (const url of frame.owners) await assertReadable(host, url);
  return frame.target;
}

const driverOf = (host: Host): Driver => ({
  primitives: async (tab, path) => script(await targetOf(host, tab, path)),
  hookPage: async (tab, path) =>
    chrome.scripting.executeScript({
      target: await targetOf(host, tab, path),
      func: hookPage,
      world: 'MAIN',
    }),
  browser: chromeBrowser,
  // A constant of the build, so that the normal one has none of this code.
  debugger: import.meta.env.MODE === 'debugger' ? createDebugger(sendToDebugger) : undefined,
});

export function chromeActing(host: Host): Feature {
  const driver = driverOf(host);
  return acting(host, async () => driver, { hasBrowser: true });
}
