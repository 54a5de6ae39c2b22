import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Frame, type Page } from 'playwright-core';
import { ensureChromium } from '../../scripts/ensure-chromium.ts';
import { LOOPBACK_ONLY } from './chromium.ts';

// Without this Playwright internal, the side panel and the popup never become pages.
process.env.PW_CHROMIUM_ATTACH_TO_OTHER = '1';

const DIST = join(import.meta.dirname, '../../extension/dist');

/** Polls until `find` gives something. For set-up and benchmarks; a test's own claims use `expect.poll`. */
export async function until<T>(what: string, find: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(25)) {
    const found = await find();
    if (found) return found;
  }
  throw new Error(`Timed out waiting for ${what}.`);
}

async function closePanel(panel: Page) {
  const closed = panel.waitForEvent('close');
  await panel.evaluate(() => void setTimeout(() => window.close()));
  await closed;
}

/**
 * Chromium with the built extension. Pass `profile` to start again on an earlier browser's data. Motion is
 * reduced, since with no GPU a spinner takes more CPU than all the rest.
 */
export async function launchExtension({ profile = '', args = [], dist = DIST, scrollbars = false } = {}) {
  const folder = profile || (await mkdtemp(join(tmpdir(), 'sidelong-')));
  const context = await chromium.launchPersistentContext(folder, {
    executablePath: ensureChromium(),
    viewport: null,
    reducedMotion: 'reduce',
    ignoreDefaultArgs: ['--disable-extensions', ...(scrollbars ? ['--hide-scrollbars'] : [])],
    args: [`--load-extension=${dist}`, '--window-size=1280,860', ...LOOPBACK_ONLY, ...args],
  });
  const worker = await until('the service worker', () => context.serviceWorkers()[0]);
  const id = new URL(worker.url()).host;
  const cdp = await context.browser().newBrowserCDPSession();
  await until('the toolbar button', () =>
    worker.evaluate(
      async () => (await globalThis.chrome?.sidePanel?.getPanelBehavior())?.openPanelOnActionClick,
    ),
  );

  const url = (path: string) => `chrome-extension://${id}/${path}`;
  const pageAt = (path: string) =>
    until(path, () => context.pages().find((page) => page.url() === url(path)));

  async function clickToolbar(page: Page) {
    await page.bringToFront();
    const { targetInfos } = await cdp.send('Target.getTargets', { filter: [{ type: 'tab' }] });
    const { targetId } = targetInfos.findLast((target) => target.url === page.url());
    await cdp.send('Extensions.triggerAction', { id, targetId });
  }

  /** Chrome's own record of the page's tab. */
  async function tabOf(page: Page) {
    await page.bringToFront();
    return worker.evaluate(
      async () => (await chrome.tabs.query({ active: true, lastFocusedWindow: true }))[0],
    );
  }

  async function overlayOf(page: Page): Promise<Frame> {
    const frame = await until('the overlay', () =>
      page.frames().find((f) => f.url().startsWith(url('overlay/'))),
    );
    await frame.getByRole('textbox', { name: 'Message' }).waitFor();
    return frame;
  }

  /** No protocol presses a browser shortcut or picks from a native menu, so these fire Chrome's event instead. */
  async function pressShortcut(page: Page, command: string) {
    await worker.evaluate(
      (event) => chrome.commands.onCommand.dispatch(...event),
      [command, await tabOf(page)],
    );
  }

  async function chooseMenuItem(page: Page, info: { menuItemId: string; [field: string]: unknown }) {
    await worker.evaluate(
      (event) => chrome.contextMenus.onClicked.dispatch(...event),
      [info, await tabOf(page)],
    );
  }

  function onLog(method: 'getAll' | 'clear', of = 'sidelong-log') {
    return worker.evaluate(
      ([name, of]) =>
        new Promise((resolve) => {
          const opening = indexedDB.open(of);
          opening.onupgradeneeded = () => opening.result.createObjectStore('records');
          opening.onsuccess = ({ target: { result: database } }) => {
            const table = database.transaction('records', 'readwrite').objectStore('records');
            table[name]().onsuccess = ({ target }) => resolve(target.result);
            database.close();
          };
        }),
      [method, of],
    );
  }

  return {
    context,
    worker,
    id,
    url,
    pageAt,
    clickToolbar,
    tabOf,
    overlayOf,
    pressShortcut,
    chooseMenuItem,
    profile: folder,

    async openTab(address: string) {
      const page = await context.newPage();
      await page.goto(address);
      return page;
    },

    /** The real side panel, opened by a click on the toolbar button. */
    async openPanel(page: Page) {
      await clickToolbar(page);
      const panel = await pageAt('sidepanel/index.html');
      await panel.getByRole('textbox', { name: 'Message' }).waitFor();
      return panel;
    },

    closePanel,

    /** Closes what was opened and empties storage. Gives the keys that it held. */
    async reset() {
      for (const page of context.pages().slice(1)) {
        await (page.url().includes('/sidepanel/') ? closePanel(page) : page.close());
      }
      const keys = await worker.evaluate(() => chrome.storage.local.getKeys());
      await worker.evaluate(() =>
        Promise.all([chrome.storage.local.clear(), chrome.storage.session.clear()]),
      );
      await onLog('clear');
      await onLog('clear', 'sidelong-recall');
      return keys;
    },

    async openOverlay(page: Page) {
      await pressShortcut(page, 'toggle-overlay');
      return overlayOf(page);
    },

    store: (values: Record<string, unknown>) => worker.evaluate((v) => chrome.storage.local.set(v), values),
    /** All that is on disk: `storage.local`, and the session log's events if there are any. */
    async stored() {
      const log = await onLog('getAll');
      return { ...(await worker.evaluate(() => chrome.storage.local.get(null))), ...(log.length && { log }) };
    },
    /** All that recall holds. */
    recalled: () => onLog('getAll', 'sidelong-recall'),
    /** The least time between two actions in a tab. */
    setPace: (pacing: number) => worker.evaluate((v) => chrome.storage.session.set(v), { pacing }),

    /** Points Settings at a model server. */
    chooseModel: (baseUrl: string, { key, ...choice }: Record<string, unknown> = {}) =>
      worker.evaluate((v) => chrome.storage.local.set(v), {
        settings: { version: 1, model: { provider: 'custom', baseUrl, id: 'test-model', ...choice } },
        keys: key ? { custom: key } : {},
      }),

    /** Stops the service worker as Chrome would. */
    async killWorker(page: Page) {
      const session = await context.newCDPSession(page);
      await session.send('ServiceWorker.enable');
      await session.send('ServiceWorker.stopAllWorkers');
      await session.detach();
    },

    async close({ keepProfile = false } = {}) {
      await context.close();
      if (!keepProfile) await rm(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

export type Extension = Awaited<ReturnType<typeof launchExtension>>;
