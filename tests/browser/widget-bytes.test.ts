import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';

const gzipped = (path: string) =>
  gzipSync(readFileSync(join(import.meta.dirname, '../..', path))).length / 1000;

for (const first of ['a summary', 'a question']) {
  test(`a host page’s byte budgets hold up to ${first}`, async ({ page, model, site }) => {
    site.pages['/host'] =
      `${site.pages['/tides']}<script src="/widget/sidelong.js" data-base-url="${model.baseUrl}" data-model="m"></script>`;
    const chat = chatIn(page);

    async function loadedKb() {
      // Whatever a view goes on to fetch by itself counts too, so wait until nothing more arrives.
      const counts = [];
      await expect
        .poll(() => counts.unshift(site.requests.length) > 1 && counts[0] === counts[1], { interval: 700 })
        .toBe(true);
      const files = [...new Set(site.requests)].filter((path) => path.startsWith('/widget/'));
      const sizes = files.map((path) => [path, gzipped(path.replace('/widget/', 'widget/dist/'))]);
      if (process.env.SHOW_BYTES) console.log(sizes.map(([path, kb]) => `${path.slice(8)} ${kb}`).join(', '));
      return sizes.reduce((sum, [, kb]) => sum + kb, 0);
    }

    await page.goto(site.url('/host'));
    await chat.button('Open chat').waitFor();
    expect.soft(await loadedKb()).toBeLessThanOrEqual(3);

    await chat.button('Open chat').click();
    await chat.box.waitFor();
    expect.soft(await loadedKb()).toBeLessThanOrEqual(120);

    if (first === 'a summary') await chat.summarize();
    else {
      model.reply({ toolCalls: [{ name: 'read_active_tab', arguments: {} }] });
      await chat.ask('What makes tides?');
    }
    await chat.shows('test model speaking');
    await chat.idle();
    expect.soft(await loadedKb()).toBeLessThanOrEqual(190);
  });
}

test('the extension puts nothing heavy into a page until it is used there', async ({ extension, site }) => {
  const page = await extension.openTab(site.url('/tides'));
  await extension.openPanel(page);
  const cdp = await extension.context.newCDPSession(page);
  const scripts = [];
  cdp.on('Debugger.scriptParsed', (script) => scripts.push(script));
  await cdp.send('Debugger.enable');
  const injected = () =>
    scripts
      .filter(({ url }) => url.startsWith(extension.url('')))
      .reduce((sum, { length }) => sum + length, 0);
  expect(injected()).toBeLessThan(5000);

  await chatIn(await extension.pageAt('sidepanel/index.html')).summarize();
  await expect.poll(injected).toBeGreaterThan(5000);
});
