import { test as base } from 'vitest';
import { assertSampled } from '../formats/samples.ts';
import { type ModelServer, startModelServer } from '../servers/model-server.ts';
import { startSite } from '../servers/site-server.ts';
import { launchChromium } from './chromium.ts';
import { type Extension, launchExtension } from './extension.ts';
import { SAMPLE_PAGES } from './sample-pages.ts';

type Site = Awaited<ReturnType<typeof startSite>>;

export function owned(start) {
  // biome-ignore lint/correctness/noEmptyPattern: Vitest finds a fixture's needs in this pattern
  return async ({}, use) => {
    const resource = await start();
    await use(resource);
    await resource.close();
  };
}

/**
 * Each test gets what it names. Browsers are shared within a file, since starting one is slow; every test has
 * sites on new origins, and finds the extension with empty storage, no pause between actions, and no panel or tab open.
 */
export const test = base.extend<{
  model: ModelServer;
  site: Site;
  otherSite: Site;
  extension: Extension;
  /** A page in a browser with no extension, for the widget. */
  page: import('playwright-core').Page;
}>({
  model: owned(startModelServer),
  site: owned(() => startSite({ ...SAMPLE_PAGES })),
  otherSite: owned(() => startSite({ ...SAMPLE_PAGES })),
  sharedExtension: [owned(() => launchExtension({ args: ['--enable-features=WebMCP'] })), { scope: 'file' }],
  sharedBrowser: [owned(launchChromium), { scope: 'file' }],

  extension: async ({ sharedExtension }, use) => {
    await sharedExtension.setPace(0);
    await use(sharedExtension);
    assertSampled(await sharedExtension.reset());
  },

  page: async ({ sharedBrowser }, use) => {
    const context = await sharedBrowser.newContext({ reducedMotion: 'reduce' });
    const page = await context.newPage();
    await use(page);
    // A route that is still answering would reject once its page has closed, and fail the whole run.
    if (!page.isClosed()) await page.unrouteAll({ behavior: 'ignoreErrors' });
    await context.close();
  },
});
