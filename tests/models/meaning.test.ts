import { cp, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { beforeAll, expect, onTestFinished } from 'vitest';
import { OFFERED } from '../../lib/features/meaning/offered.ts';
import { fromHub } from '../../scripts/hub.ts';
import { faultsIn } from '../support/accessibility.ts';
import { chatIn, gate } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { htmlPage } from '../support/sample-pages.ts';

const QUESTION = 'Can I get my money back?';
const ANSWER = 'Unused tickets are refunded in full within ten days.';
const helpPage = (decks) =>
  htmlPage(
    'Ferry help',
    Array.from(
      { length: decks },
      (_, i) => `Deck ${i} has benches at the back, where you can get a view of the coast.`,
    )
      .toSpliced(decks - 2, 0, ANSWER)
      .map((text) => `<p>${text}</p>`)
      .join(''),
  );

const files = {};
beforeAll(async () => {
  for (const url of [OFFERED.weights, OFFERED.vocabulary]) files[url] = await fromHub(url);
});

test('one click fetches the model, and then meaning finds the answer, with no chat model and for one', async ({
  extension,
  site,
  model,
}) => {
  const { hold, release } = gate();
  const fetched = [];
  await extension.context.route('https://huggingface.co/**', async (route) => {
    const url = route.request().url();
    fetched.push(url);
    if (url === OFFERED.weights) await hold;
    await route.fulfill({ path: files[url] });
  });
  Object.assign(site.pages, { '/short': helpPage(4), '/long': helpPage(120) });
  const page = await extension.openTab(site.url('/short'));
  const panel = await extension.openPanel(page);
  const chat = chatIn(panel);
  await chat.ask(QUESTION);
  await chat.shows('Deck');
  expect([await chat.text(), fetched]).toEqual([expect.not.stringContaining('refunded'), []]);

  await chat.button('Search by meaning (23.7 MB download)').click();
  await panel.getByText(/^7\d\d kB of 23.7 MB$/).waitFor();
  expect(await faultsIn(panel)).toEqual([]);
  release();
  await expect.poll(() => chat.log.locator('blockquote').first().innerText()).toContain(ANSWER);

  await extension.chooseModel(model.baseUrl, { contextTokens: 2048 });
  model.reply({ toolCalls: [{ name: 'read_active_tab', arguments: { query: QUESTION } }] }, 'Yes, you can.');
  await page.goto(site.url('/long'));
  await chat.button('New chat').click();
  await chat.button('Summarize this page').waitFor();
  await chat.ask(QUESTION);
  await chat.shows('Yes, you can.');
  expect(model.requests.at(-1).messages.at(-1).content).toMatch(/refunded in full.*The best matches/s);

  await chat.button('Settings').click();
  await chat.button('Delete all-MiniLM-L6-v2').click();
  await chat.button('Download (23.7 MB)').waitFor();
});

test('a model comes from a folder, and one that does not run is named and not kept', async ({
  extension,
  site,
}) => {
  const root = await mkdtemp(join(tmpdir(), 'sidelong-model-'));
  onTestFinished(() => rm(root, { recursive: true }));
  await cp(dirname(files[OFFERED.vocabulary]), join(root, 'mine'), { recursive: true });
  await mkdir(join(root, 'broken'));
  await cp(files[OFFERED.vocabulary], join(root, 'broken/tokenizer.json'));
  await writeFile(join(root, 'broken/model.onnx'), 'Not a model.');

  const panel = await extension.openPanel(await extension.openTab(site.url('/tides')));
  const chat = chatIn(panel);
  await chat.button('Settings').click();
  async function pick(folder) {
    const [chooser] = await Promise.all([
      panel.waitForEvent('filechooser'),
      chat.button('Use a model from a folder').click(),
    ]);
    await chooser.setFiles(join(root, folder));
  }
  await pick('broken');
  await panel.getByText('broken does not run as a model').waitFor();
  await pick('mine');
  await panel.getByText('23.7 MB, for English pages').waitFor();
});
