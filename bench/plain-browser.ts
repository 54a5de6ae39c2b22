import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureChromium } from '../scripts/ensure-chromium.ts';
import { type SendCommand, startBrowser } from '../scripts/open-browser.ts';
import { LOOPBACK_ONLY } from '../tests/support/chromium.ts';

/** The browser's own chores, which would otherwise run in the middle of a measurement. */
const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-component-extensions-with-background-pages',
  '--disable-default-apps',
  '--disable-sync',
];

export interface PlainBrowser {
  /** The ids of the extensions, in the order given. */
  ids: string[];
  send: SendCommand;
  /** Sends a command to the one tab. */
  sendToTab<Result>(method: string, params?: object): Promise<Result>;
  close(): Promise<void>;
}

/**
 * Chromium with one tab, and no debugger on any extension. Playwright attaches to each panel and worker, which
 * pauses them as they start and keeps a worker from ever sleeping.
 */
export async function openPlainBrowser(extensions: string[], url: string): Promise<PlainBrowser> {
  const profile = await mkdtemp(join(tmpdir(), 'sidelong-'));
  const args = ['--headless', '--window-size=1280,860', ...QUIET, ...LOOPBACK_ONLY];
  const { child, send } = startBrowser(ensureChromium(), profile, args);
  const exited = once(child, 'exit');
  const ids: string[] = [];
  for (const path of extensions)
    ids.push((await send<{ id: string }>('Extensions.loadUnpacked', { path })).id);
  const tab = await send<object>('Target.createTarget', { url, newWindow: true });
  const { sessionId } = await send<{ sessionId: string }>('Target.attachToTarget', { ...tab, flatten: true });
  return {
    ids,
    send,
    sendToTab: (method, params) => send(method, params, sessionId),
    async close(): Promise<void> {
      child.stdio[3]?.destroy();
      await exited;
      await rm(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
