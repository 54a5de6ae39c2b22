import { expect } from 'vitest';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { startGateway } from '../support/gateway.ts';
import { watchBytes } from '../support/loaded-bytes.ts';

for (const first of ['a summary', 'a question through the gateway']) {
  test(`a host page’s byte budgets hold up to ${first}`, async ({ page, model, site }) => {
    const gateway = await startGateway({
      upstream: model.baseUrl,
      origins: [site.origin],
      models: ['m'],
      proofOfWork: 4,
    });
    const baseUrl = first === 'a summary' ? model.baseUrl : `${gateway.origin}/v1`;
    site.pages['/host'] =
      `${site.pages['/tides']}<script src="/widget/sidelong.js" data-base-url="${baseUrl}" data-model="m"></script>`;
    const chat = chatIn(page);
    const loaded = watchBytes(page);

    /** The checks of an answer load once it is whole and on the screen, and have a budget of their own. */
    async function expectAtMost(kb, ofChecks = false) {
      const all = Object.entries(await loaded());
      const files = Object.fromEntries(all.filter(([path]) => path.includes('/checks-') === ofChecks));
      const total = Object.values(files).reduce((sum, size) => sum + size);
      expect.soft(total, JSON.stringify(files)).toBeLessThanOrEqual(kb);
    }

    await page.goto(site.url('/host'));
    await chat.button('Open chat').waitFor();
    await expectAtMost(3);

    await chat.button('Open chat').click();
    await chat.box.waitFor();
    await expectAtMost(55);

    if (first === 'a summary') await chat.summarize();
    else {
      model.reply({ toolCalls: [{ name: 'read_active_tab', arguments: {} }] });
      await chat.ask('What makes tides?');
    }
    await chat.shows('test model speaking');
    await chat.idle();
    await expectAtMost(140);
    await expect.poll(async () => Object.keys(await loaded()).join()).toContain('/checks-');
    await expectAtMost(7, true);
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
  expect(injected()).toBeLessThan(1000);

  await chatIn(await extension.pageAt('sidepanel/index.html')).summarize();
  await expect.poll(injected).toBeGreaterThan(5000);
});
