import { expect } from 'vitest';
import { serveModelFile } from '../servers/model-file-server.ts';
import { SCRIPTED, scriptedGguf } from '../servers/scripted-gguf.ts';
import { faultsIn } from '../support/accessibility.ts';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';

const withTools = scriptedGguf({ name: 'read_active_tab', arguments: {} });
const asFile = (name, buffer) => ({ name, buffer, mimeType: 'application/octet-stream' });

async function openFileChoices(view) {
  await chatIn(view).button('Built-in reader').click();
  await view.getByText('Download a model, or add your own').click();
}

async function download(view, url) {
  await view.getByLabel('The address of a .gguf file').fill(url);
  await chatIn(view).button('Download').click();
}

async function openWidget(page, site, { from = site, headers } = {}) {
  site.pages['/host'] = {
    body: `${site.pages['/tides']}<script src="${from.url('/widget/sidelong.js')}" data-open></script>`,
    headers,
  };
  await page.goto(site.url('/host'));
  return chatIn(page);
}

test('wllama in the extension: a resumed download, text, a tool call, reasoning, and a second load offline', async ({
  extension,
  site,
}) => {
  const file = await serveModelFile(withTools);
  const page = await extension.openTab(site.url('/tides'));
  let panel = await extension.openPanel(page);
  let chat = chatIn(panel);
  await openFileChoices(panel);
  file.holdAt = 100_000;
  await download(panel, file.url);
  await panel.getByText(/^100 kB of \d+ kB/).waitFor();
  expect(await faultsIn(panel)).toEqual([]);
  await chat.button('Pause scripted.gguf').click();
  await panel.getByText('Paused at 100 kB').waitFor();
  file.holdAt = Infinity;
  await chat.button('Resume scripted.gguf').click();
  await panel.getByRole('button', { name: 'scripted.gguf', pressed: true }).waitFor();
  expect(file.ranges).toEqual([undefined, 'bytes=100000-']);
  await file.close();

  await chat.button('Back').click();
  await chat.summarize();
  await chat.shows(SCRIPTED.text);
  await chat.idle();
  const cdp = await extension.context.browser().newBrowserCDPSession();
  const engines = async () =>
    (await cdp.send('Target.getTargets')).targetInfos
      .filter(({ url }) => url === extension.url('wllama/worker.js'))
      .map(({ targetId }) => targetId);
  const loaded = await engines();
  expect(loaded).toHaveLength(1);

  await chat.button('New chat').click();
  await extension.closePanel(panel);
  panel = await extension.openPanel(page);
  chat = chatIn(panel);
  await chat.ask('What makes tides?');
  await chat.shows(SCRIPTED.afterTool);
  await chat.idle();
  await expect
    .poll(async () => JSON.stringify(await extension.stored()))
    .toMatch(/read_active_tab.*Bay of Fundy/);
  expect(await engines()).toEqual(loaded);

  await extension.worker.evaluate(() => chrome.offscreen.closeDocument());
  await chat.button('New chat').click();
  await chat.button('Summarize this page').waitFor();
  await chat.ask(`${SCRIPTED.thinkCue} the tides.`);
  await chat.shows(SCRIPTED.conclusion);
  await chat.idle();
  await expect
    .poll(async () => JSON.stringify(await extension.stored()))
    .toMatch(new RegExp(`"reasoning"[^}]*${SCRIPTED.reasoning}|${SCRIPTED.reasoning}[^}]*"reasoning"`));
  expect(await engines()).not.toEqual(loaded);

  await chat.button('scripted.gguf').click();
  await chat.button('Edit scripted.gguf').click();
  await chat.button('Delete it from this browser').click();
  await panel.getByText('Download a model, or add your own').waitFor();
  await expect.poll(() => panel.getByText('scripted.gguf').count()).toBe(0);
  const left = await panel.evaluate(async () =>
    Array.fromAsync(
      (await (await navigator.storage.getDirectory()).getDirectoryHandle('sidelong-models')).keys(),
    ),
  );
  expect(left).toEqual([]);
});

test('wllama in a widget from another origin: a local file, threads, no tools, and unloading when idle', async ({
  page,
  site,
  otherSite,
}) => {
  await page.clock.install();
  await page.addInitScript(() => Object.defineProperty(navigator, 'hardwareConcurrency', { value: 4 }));
  const headers = {
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': 'credentialless',
  };
  const chat = await openWidget(page, site, { from: otherSite, headers });
  await openFileChoices(page);
  const picker = page.getByLabel('A .gguf file on this computer');
  await picker.setInputFiles(asFile('notes.gguf', Buffer.from('Not a model at all.')));
  await page.getByText('notes.gguf is not a GGUF model.').waitFor();
  await picker.setInputFiles(asFile('mine.gguf', scriptedGguf()));
  await chat.box.waitFor();
  const fetched = () => [
    ...new Set(otherSite.requests.filter((path) => /\/wllama\/|wllama-engine/.test(path))),
  ];
  expect(fetched()).toEqual([]);

  await chat.button('mine.gguf').click();
  await chat.button('Edit mine.gguf').click();
  await page.getByLabel('Context (tokens)').fill('12288');
  expect(await faultsIn(page)).toEqual([]);
  await chat.button('Save').click();
  await chat.ask('What makes tides?');
  await chat.shows(SCRIPTED.text);
  await chat.idle();
  await expect.poll(() => page.locator('.meter').getAttribute('title')).toContain('12,288');
  expect(fetched()).toContain('/widget/wllama/thread.js');
  expect(page.workers()).not.toEqual([]);
  await page.clock.fastForward('05:01');
  await expect.poll(() => page.workers()).toEqual([]);
});

test('a download restarts if the file changed; a damaged model, a blocked worker and a newer record are named', async ({
  page,
  site,
}) => {
  const file = await serveModelFile(withTools);
  const chat = await openWidget(page, site);
  await openFileChoices(page);
  file.holdAt = 50_000;
  await download(page, file.url);
  await page.getByText(/^50 kB of/).waitFor();
  await chat.button('Pause scripted.gguf').click();
  await chat.button('Resume scripted.gguf').waitFor();

  await page.reload();
  await openFileChoices(page);
  Object.assign(file, { holdAt: Infinity, etag: '"second"', bytes: Buffer.from(withTools).fill(255, 8, 24) });
  await chat.button('Resume scripted.gguf').click();
  await page.getByRole('button', { name: 'scripted.gguf', pressed: true }).waitFor();
  expect(file.ranges).toEqual([undefined, 'bytes=50000-', undefined]);
  await chat.button('Back').click();
  await chat.summarize();
  await chat.shows('scripted.gguf could not be loaded');

  await openWidget(page, site, { headers: { 'content-security-policy': "worker-src 'none'" } });
  await chat.button('Retry').click();
  await chat.shows('Its worker was blocked');

  const record = await page.evaluate(async () => {
    const models = await (await navigator.storage.getDirectory()).getDirectoryHandle('sidelong-models');
    const handle = await (await models.getDirectoryHandle('scripted.gguf')).getFileHandle('record.json');
    const written = JSON.parse(await (await handle.getFile()).text());
    await new Blob(['{"version":2}']).stream().pipeTo(await handle.createWritable());
    return written;
  });
  expect(record).toEqual({
    version: 1,
    url: file.url,
    totalBytes: withTools.length,
    etag: '"second"',
    complete: true,
  });
  await chat.button('Retry').click();
  await chat.shows('A newer Sidelong stored scripted.gguf');
  await chat.button('scripted.gguf').click();
  await chat.button('Add a model').click();
  await page.getByText('Download a model, or add your own').click();
  await download(page, file.url);
  await page.getByRole('alert').getByText('A newer Sidelong stored scripted.gguf').waitFor();
  expect(file.ranges).toHaveLength(3);
  await chat.button('Delete scripted.gguf').click();
  await chat.button('Delete scripted.gguf').waitFor({ state: 'detached' });
});

/** Chromium has no built-in model, so this stands in for Chrome's, as its documentation describes it. */
function fakePromptApi() {
  const contextWindow = 2000;
  const fake = { state: 'downloadable', prompts: [], open: 0 };
  globalThis.fake = fake;
  Object.defineProperty(navigator, 'language', { value: 'sv-SE' });
  const writes = (outputs) =>
    outputs?.[0].languages.every((each) => ['de', 'en', 'es', 'fr', 'ja'].includes(each));
  globalThis.LanguageModel = {
    availability: async (options) => (writes(options?.expectedOutputs) ? fake.state : 'unavailable'),
    async create({ initialPrompts, monitor, signal, expectedOutputs }) {
      if (!writes(expectedOutputs))
        throw new DOMException('Name a supported output language.', 'NotSupportedError');
      if (fake.state !== 'available') {
        if (!navigator.userActivation.isActive) throw new DOMException('Needs a click.', 'NotAllowedError');
        const events = new EventTarget();
        monitor(events);
        events.dispatchEvent(new ProgressEvent('downloadprogress', { loaded: 0.5 }));
        await new Promise((resolve) => Object.assign(fake, { finishDownload: resolve }));
        fake.state = 'available';
      }
      const destroy = () => fake.open--;
      fake.open++;
      if (initialPrompts.length) signal.addEventListener('abort', destroy);
      return {
        contextWindow,
        destroy,
        async *promptStreaming(input) {
          fake.prompts.push(JSON.stringify([initialPrompts, input]));
          if (fake.prompts.at(-1).length / 4 > contextWindow)
            throw new DOMException('Too large.', 'QuotaExceededError');
          yield* ['Nano ', 'speaks.'];
        },
      };
    },
  };
}

test("Chrome's built-in model is listed only where it exists, shows its download and is kept within its context", async ({
  page,
  site,
}) => {
  const filler = Array.from(
    { length: 150 },
    (_, n) => `<p>Harbour ${n} keeps its own long record of ships, cargoes, wages and repairs.</p>`,
  );
  site.pages['/tides'] = site.pages['/tides'].replace('</article>', `${filler.join('')}</article>`);
  const chat = await openWidget(page, site);
  await openFileChoices(page);
  const choice = page.getByRole('button', { name: 'Chrome Built-in AI' });
  expect(await choice.count()).toBe(0);

  await page.addInitScript(fakePromptApi);
  await page.reload();
  await chat.button('Built-in reader').click();
  await choice.click();
  await expect.poll(() => page.locator('progress').getAttribute('value')).toBe('0.5');
  await page.evaluate(() => fake.finishDownload());
  await chat.ask('How high is the tide in the Bay of Fundy?');
  await chat.shows('Nano speaks.');
  await chat.idle();
  expect(await page.evaluate(() => fake)).toMatchObject({
    prompts: [expect.stringContaining('sixteen metres')],
    open: 0,
  });

  await chat.button('Chrome Built-in AI').click();
  await chat.button('Remove Chrome Built-in AI').click();
  await chat.button('Back').click();
  await chat.button('Built-in reader').waitFor();
});

test('a file of several pieces is added from the overlay, which may have no storage of its own', async ({
  extension,
  site,
}) => {
  const overlay = await extension.openOverlay(await extension.openTab(site.url('/tides')));
  const chat = chatIn(overlay);
  await openFileChoices(overlay);
  await overlay
    .getByLabel('A .gguf file on this computer')
    .setInputFiles(asFile('long.gguf', Buffer.concat([withTools, Buffer.alloc(9e6)])));
  await chat.summarize();
  await chat.shows(SCRIPTED.text);
});
