import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect } from 'vitest';
import { ensureChromium } from '../../scripts/ensure-chromium.ts';
import { openBrowser } from '../../scripts/open-browser.ts';
import { EXTENSION_DIST } from '../../vite.config.ts';
import { chatIn } from '../support/chat.ts';
import { LOOPBACK_ONLY } from '../support/chromium.ts';
import { until } from '../support/extension.ts';
import { test } from '../support/fixtures.ts';

test.runIf(process.platform === 'linux')(
  'with no display, it serves the demo and says how to go on',
  async ({ page, onTestFinished }) => {
    const start = spawn(process.execPath, ['--import', 'tsx', 'scripts/start.ts'], {
      env: { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '', PORT: '0' },
    });
    onTestFinished(() => void start.kill());
    let printed = '';
    start.stdout.on('data', (chunk) => {
      printed += chunk;
    });
    await expect.poll(() => printed).toContain('Ctrl+C');
    expect(printed).toContain(EXTENSION_DIST);

    await page.goto(printed.match(/http:\S+/)[0]);
    const chat = chatIn(page);
    await chat.button('Open chat').click();
    await chat.summarize();
    await chat.shows('No language model was used');
    await expect.poll(() => chat.text()).toContain('Moon');
  },
);

test('the browser opens with the extension, whose data outlasts a restart', async ({
  site,
  onTestFinished,
}) => {
  const profile = await mkdtemp(join(tmpdir(), 'sidelong-'));
  onTestFinished(() => rm(profile, { recursive: true, force: true, maxRetries: 5 }));

  async function inWorker(work) {
    const portFile = join(profile, 'DevToolsActivePort');
    await rm(portFile, { force: true });
    const child = await openBrowser({
      executable: ensureChromium(),
      profile,
      extension: EXTENSION_DIST,
      url: site.url('/tides'),
      args: ['--headless', '--remote-debugging-port=0', '--disable-background-networking', ...LOOPBACK_ONLY],
    });
    const exited = once(child, 'exit');
    try {
      const [port] = (await until('the port', () => readFile(portFile, 'utf8').catch(() => ''))).split('\n');
      const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
      const workers = () => browser.contexts()[0].serviceWorkers();
      const worker = await until('the worker', () => workers().find((w) => w.url().includes('/background-')));
      await until('the extension APIs', () => worker.evaluate(() => Boolean(globalThis.chrome?.storage)));
      await expect
        .poll(() => worker.evaluate(async () => (await chrome.tabs.query({})).map(({ title }) => title)))
        .toEqual(['How tides work']);
      return await worker.evaluate(work);
    } finally {
      child.stdio[3].destroy();
      await exited;
    }
  }

  await inWorker(() => chrome.storage.local.set({ settings: { theme: 'dark' } }));
  expect(await inWorker(() => chrome.storage.local.get('settings'))).toEqual({ settings: { theme: 'dark' } });
});
