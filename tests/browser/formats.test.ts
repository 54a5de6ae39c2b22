// What each release stored, opened by the built extension and the built widget.
import { describe, expect } from 'vitest';
import { commandsIn, exportHistory, writeDatabases } from '../formats/browser.ts';
import { RELEASES } from '../formats/samples.ts';
import { SHOP, serveShop, serveSites, WALKS } from '../formats/sites.ts';
import { chatIn } from '../support/chat.ts';
import { launchExtension, until } from '../support/extension.ts';
import { test } from '../support/fixtures.ts';

function writeFiles(page, files: Record<string, string>) {
  return page.evaluate(async (all) => {
    for (const [path, text] of Object.entries(all)) {
      const names = path.split('/');
      let folder = await navigator.storage.getDirectory();
      for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create: true });
      const file = await (await folder.getFileHandle(names.at(-1), { create: true })).createWritable();
      await file.write(text);
      await file.close();
    }
  }, files);
}

describe.for(RELEASES)('from $version', ({ json, bytes, records }) => {
  test('the extension shows its history, log, model and report, and runs its taught actions', {
    timeout: 300_000,
  }, async ({ onTestFinished }) => {
    const extension = await launchExtension();
    onTestFinished(() => extension.close());
    await serveSites(extension.context);
    const page = await extension.openTab(extension.url('manifest.json'));
    await writeDatabases(page, json('extension-databases.json'));
    await writeFiles(page, json('extension-files.json'));
    // The bridge's port was the sample's own, and is not this test's to dial.
    const { bridge: _, settings, ...stored } = json('extension-storage.json');
    await extension.store({ ...stored, settings: { ...settings, toolbarOpens: 'panel' } });
    await extension.setPace(0);
    await page.goto(WALKS);
    const panel = await extension.openPanel(page);
    const [chat, command] = [chatIn(panel), commandsIn(panel)];

    await expect.poll(() => chat.box.inputValue()).toBe(stored[`draft:${WALKS}`].data);
    await panel.locator('[data-theme=dark]').waitFor();
    await chat.button('History').click();
    await chat.button('All sites').click();
    expect(JSON.parse(await exportHistory(panel)).conversations).toMatchObject(
      json('extension-history.json').conversations,
    );
    await chat.button('Back').click();
    expect(await command('log.read', {})).toMatchObject({
      visitorId: records.extension['log:visitor'],
      eventCount: Object.keys(records.extension).filter((key) => key.startsWith('log:1:')).length,
    });
    expect(await command('device.list')).toMatchObject([{ id: 'scripted.gguf', complete: true, bytes: 18 }]);

    await page.getByRole('button', { name: 'Show the walks' }).click();
    const viewer = await until('the report', () =>
      page.frames().find((frame) => frame.url().includes('/report/')),
    );
    await viewer.locator('iframe').contentFrame().getByText('Three walks').waitFor();
    await page.reload();

    async function run(action: string, values: object, ...buttons: string[]) {
      await command('history.startNew');
      await command('permissions.allowTab', { url: WALKS });
      const call = { name: 'actions.site', arguments: { mode: 'call', action, arguments: values } };
      await command('chat.send', { text: action, call });
      for (const name of buttons) await chat.button(name).click();
      await panel
        .getByText(action === 'walks.list' ? '2 items' : /^Done\.$/)
        .first()
        .waitFor();
      await chat.idle();
      return page.locator('li b').allInnerTexts();
    }
    // The stored grant covers the first, so it asks nothing.
    expect(await run('walks.add', { place: 'Rum', pace: 'Brisk' })).toEqual(['Iona', 'Skye', 'Tiree', 'Rum']);
    expect(await run('walks.drop', { item: 'Skye' }, 'Allow once')).toEqual(['Iona', 'Tiree', 'Rum']);
    expect(await run('walks.unlock', { item: 'Tiree' }, 'Allow once', 'Continue')).toEqual(['Iona', 'Rum']);
    await run('walks.list', {}, 'Allow once');
    const recalled = { name: 'actions.site', arguments: { mode: 'call', action: 'site.recall' } };
    await command('chat.send', { text: 'Recall', call: recalled });
    await expect.poll(chat.text).toMatch(/^(?=.*Choose the pace first)(?=.*A list of walks)(?=.*\/iona)/s);

    await chat.button('Settings').click();
    await panel
      .locator('.settings input[accept=".html"]')
      .setInputFiles({ name: 'Walks.html', mimeType: 'text/html', buffer: bytes('report.html') });
    await panel.getByText(/^Saved .*template\.html, .*data\.json/).waitFor();

    const overlay = await extension.openOverlay(page);
    const { width } = stored.overlay.layout;
    await expect
      .poll(async () => Math.abs((await overlay.evaluate(() => innerWidth)) - width))
      .toBeLessThan(3);
  });

  test('the widget shows its conversation, draft and theme, and exports all of its history', async ({
    page,
    site,
  }) => {
    await serveShop(page, site);
    await page.goto(`${SHOP}/empty`);
    await writeDatabases(page, json('widget-databases.json'));
    await page.goto(SHOP);
    const chat = chatIn(page);
    await chat.shows('The Moon pulls the sea');
    await expect.poll(() => chat.box.inputValue()).toBe(records.widget[`draft:${SHOP}`].data);
    await page.locator('[data-theme=dark]').waitFor();
    await chat.button('History').click();
    expect(JSON.parse(await exportHistory(page)).conversations).toMatchObject(
      json('widget-history.json').conversations,
    );
  });
});
