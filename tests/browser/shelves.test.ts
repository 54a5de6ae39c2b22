import { expect } from 'vitest';
import { chatIn, gate } from '../support/chat.ts';
import { launchExtension } from '../support/extension.ts';
import { test } from '../support/fixtures.ts';

test('each origin has its shelf, and an answer stays where it began', async ({
  extension,
  model,
  site,
  otherSite,
}) => {
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(site.url('/tides'));
  const chat = chatIn(await extension.openPanel(page));
  const { hold, release } = gate();
  model.reply({ text: 'About tides', hold, rest: ', finished.' }, 'About bees.');
  await chat.ask('First site');
  await chat.shows('About tides');

  const other = await extension.openTab(otherSite.url('/bees'));
  await chat.button('Summarize this page').waitFor();
  await chat.ask('Second site');
  await chat.shows('About bees.');
  release();
  expect(await chat.text()).not.toContain('tides');

  await page.bringToFront();
  await chat.shows('About tides, finished.');
  expect(await chat.text()).not.toContain('bees');
  await other.bringToFront();
  await chat.shows('About bees.');
  expect(await chat.text()).not.toContain('finished');
});

test('tabs with no HTTP origin share a shelf', async ({ extension, model, site }) => {
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab('chrome://version/');
  const chat = chatIn(await extension.openPanel(page));
  await chat.ask('Shared note');
  await chat.shows('test model speaking');
  await page.goto(site.url('/tides'));
  await expect.poll(chat.text).toBe('');
  await page.goto('about:blank');
  await chat.shows('Shared note');
});

test('content scripts reach neither keys, history nor the host', async ({ extension, model, site }) => {
  await extension.chooseModel(model.baseUrl, { key: 'sk-secret' });
  const tab = await extension.tabOf(await extension.openTab(site.url('/tides')));
  const [{ result }] = await extension.worker.evaluate(
    ({ id, windowId }) =>
      chrome.scripting.executeScript({
        target: { tabId: id },
        args: [windowId],
        func: async (windowId) => ({
          storage: await chrome.storage.local.get(null).catch(() => 'refused'),
          host: await new Promise((resolve) => {
            const port = chrome.runtime.connect({ name: JSON.stringify({ windowId }) });
            port.onMessage.addListener(resolve);
            port.onDisconnect.addListener(() => resolve('refused'));
          }),
        }),
      }),
    tab,
  );
  expect(result).toEqual({ storage: 'refused', host: 'refused' });
});

test('the oldest conversation gives way only if that makes room', async ({ extension, model, site }) => {
  await extension.chooseModel(model.baseUrl);
  const panel = await extension.openPanel(await extension.openTab(site.url('/tides')));
  const chat = chatIn(panel);
  for (const question of ['Oldest question', 'Newer question']) {
    model.reply(`${'Tides turn. '.repeat(400)}This is the test model speaking.`);
    await chat.ask(question);
    await chat.shows('test model speaking');
    await chat.idle();
    await chat.button('New chat').click();
    await panel.getByRole('button', { name: question }).waitFor();
  }
  const limitTo = (spare: number) =>
    extension.worker.evaluate(async (more) => {
      const { local } = chrome.storage;
      const size = (records) => JSON.stringify(records).length;
      const quota = size(await local.get(null)) + more;
      globalThis.realSet ??= local.set;
      local.set = async (entries) => {
        if (size({ ...(await local.get(null)), ...entries }) > quota)
          throw new Error('Resource::kQuotaBytes quota exceeded');
        return realSet.call(local, entries);
      };
    }, spare);
  try {
    await limitTo(-1_000_000);
    await chat.ask('Open question');
    await panel.getByText('could not be saved').waitFor();
    await chat.idle();
    expect(JSON.stringify(await extension.stored())).toMatch(/^(?=.*Oldest question)(?=.*Newer question)/);

    await limitTo(0);
    await chat.ask('And another');
    await panel.getByRole('alert').getByText('“Oldest question”').waitFor();
    await chat.idle();
  } finally {
    await extension.worker.evaluate(() => void Object.assign(chrome.storage.local, { set: realSet }));
  }
  const stored = JSON.stringify(await extension.stored());
  expect(stored).not.toContain('Oldest question');
  expect(stored).toContain('Newer question');
  expect(stored).toContain('And another');
});

test('a killed worker leaves the partial answer, and a restarted browser has it all', async ({
  model,
  site,
}) => {
  let extension = await launchExtension();
  try {
    await extension.chooseModel(model.baseUrl);
    const page = await extension.openTab(site.url('/tides'));
    let chat = chatIn(await extension.openPanel(page));
    model.reply({ text: 'The part so far', hold: gate().hold }, 'After the restart.');
    await chat.ask('A long question');
    await expect.poll(async () => JSON.stringify(await extension.stored())).toContain('The part so far');
    await extension.killWorker(page);
    await chat.shows('Interrupted');
    await expect.poll(() => chat.text()).toContain('The part so far');

    await chat.ask('And now?');
    await chat.shows('After the restart.');
    await chat.idle();
    // With nothing running the panel lets the worker go, and must rejoin when a tab switch wakes it.
    await extension.killWorker(page);
    await extension.openTab('about:blank');
    await expect.poll(chat.text).toBe('');

    await extension.close({ keepProfile: true });
    extension = await launchExtension({ profile: extension.profile });
    chat = chatIn(await extension.openPanel(await extension.openTab(site.url('/bees'))));
    await chat.shows('After the restart.');
    await expect.poll(() => chat.text()).toMatch(/A long question[\s\S]*The part so far[\s\S]*Interrupted/);
  } finally {
    await extension.close();
  }
});
