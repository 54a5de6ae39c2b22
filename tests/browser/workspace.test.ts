import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect } from 'vitest';
import { faultsIn } from '../support/accessibility.ts';
import { BOARD_MAP, BOARD_PAGES } from '../support/board-app.ts';
import { diskFolder } from '../support/bridge.ts';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { toBytes } from '../support/site.ts';
import { callerIn } from '../support/tool-calls.ts';

const SITE = 'scopes/public/sites/127.0.0.1';
const CHECKOUT = {
  'storage.json': {
    protocol: 'actions.json.storage',
    version: '0.1.0',
    mounts: { private: { path: 'mine' }, public: { path: 'scopes/public' } },
  },
  '.git/HEAD': 'ref: refs/heads/main\n',
  'mine/agents/notes.txt': Buffer.from('\ufeffNotes\r\n', 'utf16le'),
  [`${SITE}/actions.json`]: `\ufeff${JSON.stringify(BOARD_MAP, null, 2).replaceAll('\n', '\r\n')}`,
  [`${SITE}/reports/chart.png`]: Uint8Array.from({ length: 256 }, (_, byte) => byte),
  'scopes/public/sites/broken.test/actions.json': '{\n  "tools": [1,]\n}',
};
const asLists = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [path, [...toBytes(content)]]));
const button = (view, name) => view.getByRole('button', { name, exact: true });

async function uploadIn(options, files) {
  const { root, write } = await diskFolder();
  for (const [path, content] of Object.entries(files)) await write(join('memory', path), content);
  await options.locator('input[webkitdirectory]').setInputFiles(join(root, 'memory'));
}

/** No picker can open under test, so a real directory in the origin's private file system stands in for the user's. */
function pickerGives(options, files) {
  return options.evaluate(async (contents) => {
    const root = await (await navigator.storage.getDirectory()).getDirectoryHandle(crypto.randomUUID(), {
      create: true,
    });
    for (const [path, bytes] of Object.entries(contents)) {
      const names = path.split('/');
      let folder = root;
      for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create: true });
      const stream = await (await folder.getFileHandle(names.at(-1), { create: true })).createWritable();
      await stream.write(new Uint8Array(bytes));
      await stream.close();
    }
    globalThis.showDirectoryPicker = async () => root;
  }, asLists(files));
}

function pickedFiles(options) {
  return options.evaluate(async () => {
    const files = {};
    const folders = new Map([['', await showDirectoryPicker()]]);
    for (const [prefix, folder] of folders) {
      for await (const entry of folder.values()) {
        if (entry.kind === 'directory') folders.set(`${prefix}${entry.name}/`, entry);
        else files[prefix + entry.name] = [...new Uint8Array(await (await entry.getFile()).arrayBuffer())];
      }
    }
    return files;
  });
}

async function openBoard({ extension, model, site }) {
  Object.assign(site.pages, BOARD_PAGES);
  await extension.chooseModel(model.baseUrl);
  const options = await extension.openTab(extension.url('options/index.html'));
  await uploadIn(options, CHECKOUT);
  await options.getByText('Loaded memory.').waitFor();
  const page = await extension.openTab(site.url('/board'));
  const panel = await extension.openPanel(page);
  const chat = chatIn(panel);
  const call = callerIn(chat, model);
  return { options, page, panel, chat, call };
}

test('the whole loop: upload, list, call, observe, download exactly that change, and recall it', async ({
  extension,
  model,
  site,
}) => {
  const { options, page, chat, call } = await openBoard({ extension, model, site });
  await options.getByText(/Not valid JSON.*broken\.test\/actions\.json:2:15/).waitFor();

  expect(await call('actions_site', { mode: 'list' })).toMatch(/Never finish a card unasked.*card\.add/);
  const added = await call(
    'actions_site',
    { mode: 'call', action: 'card.add', arguments: { title: 'Book the hall' } },
    true,
  );
  expect(added).toContain('"postcondition":{"ok":true');
  await expect
    .poll(() => page.locator('#cards li').allInnerTexts())
    .toEqual(['Write the plan', 'Book the hall']);
  await call(
    'storage_remember',
    {
      kind: 'observation',
      surface: 'board',
      items: [{ title: 'Book the hall' }],
    },
    true,
  );
  await chat.button('New chat').click();
  expect(await call('actions_site', { mode: 'call', action: 'site.recall' })).toContain('Book the hall');

  await options.bringToFront();
  await options.getByRole('region', { name: 'Sites' }).getByText('127.0.0.1').click();
  await options
    .getByRole('region', { name: 'Sites' })
    .getByText(/^observations/)
    .click();
  await options.getByText(`Noted by the assistant on ${site.url('/board')}`).waitFor();

  const before = Object.entries(await extension.stored()).filter(([key]) => key.startsWith('workspace:'));
  await uploadIn(options, { 'sites/other.test/context/a.md': 'The wrong folder' });
  await options.getByRole('status').getByText('reports/chart.png').waitFor();
  await button(options, 'Replace').click();
  await options.getByRole('region', { name: 'Sites' }).getByText('other.test').waitFor();
  await button(options, 'Undo').click();
  await options.getByText('The upload was undone.').waitFor();
  expect(Object.entries(await extension.stored()).filter(([key]) => key.startsWith('workspace:'))).toEqual(
    before,
  );

  await pickerGives(options, CHECKOUT);
  await button(options, 'Download').click();
  await button(options, 'Write changes').click();
  await options.getByText(/Files written to .*: 1/).waitFor();
  const after = await pickedFiles(options);
  const [path] = Object.keys(after).filter((one) => !(one in CHECKOUT));
  expect(path).toMatch(/^mine\/sites\/127\.0\.0\.1\/observations\/[\d-]+T\d{6}Z\.jsonl$/);
  expect(after).toEqual({ ...asLists(CHECKOUT), [path]: expect.anything() });
  expect(JSON.parse(Buffer.from(after[path]).toString())).toMatchObject({
    type: 'observation',
    source_url: site.url('/board'),
    items: [{ title: 'Book the hall' }],
  });
  await options.getByRole('region', { name: 'Not downloaded yet' }).waitFor({ state: 'detached' });
});

test('a proposed action waits for review, and a change on both sides is never lost', async ({
  extension,
  model,
  site,
}) => {
  const { options, page, panel, chat, call } = await openBoard({ extension, model, site });
  const action = { name: 'board.hello', x_actions: { static_output: 'Hello' } };
  expect(await call('storage_remember', { kind: 'action', action })).toContain('waiting_for_review');
  expect(await call('actions_site', { mode: 'call', action: 'board.hello' })).toContain('no action');

  await options.bringToFront();
  const review = options.getByRole('region', { name: 'Waiting for your review' });
  await review.getByText('127.0.0.1/actions.json').click();
  await expect.poll(() => review.locator('ins').innerText()).toContain('"name": "board.hello"');
  expect(await faultsIn(options)).toEqual([]);
  await button(review, 'Accept').click();
  await options.getByRole('region', { name: 'Not downloaded yet' }).waitFor();

  const theirs = {
    ...CHECKOUT,
    'mine/sites/127.0.0.1/actions.json': { protocol: 'actions.json', tools: [] },
  };
  await pickerGives(options, theirs);
  await button(options, 'Download').click();
  await options.getByText('Conflict', { exact: true }).waitFor();
  expect(await button(options, 'Write changes').count()).toBe(0);
  await uploadIn(options, theirs);
  await button(options, 'Keep my changes').click();
  await options.getByText('Changes kept that are not downloaded yet: 1').waitFor();

  const saved = options.waitForEvent('download');
  await button(options, 'Save a zip').click();
  const { '.git/HEAD': _, ...uploaded } = CHECKOUT;
  const { 'mine/sites/127.0.0.1/actions.json': mine, ...others } = unzipSync(
    await readFile(await (await saved).path()),
  );
  expect(asLists(others)).toEqual(asLists(uploaded));
  expect(JSON.parse(Buffer.from(mine).toString()).tools).toEqual([action]);

  await page.bringToFront();
  await chat.button('Site actions').click();
  await panel.getByRole('button', { name: 'board.hello' }).waitFor();
  await panel.getByRole('button', { name: 'card.add' }).click();
  expect(await faultsIn(panel)).toEqual([]);
});

test('a diff compares with the last read, also after the worker has slept', async ({
  extension,
  model,
  site,
}) => {
  const { page, call } = await openBoard({ extension, model, site });
  expect(await call('actions_site', { mode: 'state_read', projection_name: 'board' })).toContain(
    'Write the plan',
  );
  await extension.killWorker(page);
  await page.locator('#cards').evaluate((list) => list.insertAdjacentHTML('beforeend', '<li>Print</li>'));
  expect(await call('actions_site', { mode: 'state_diff', projection_name: 'board' })).toContain(
    '"patches":[{"op":"add","path":"/titles/1","value":"Print"}]',
  );
});

test('from the overlay, Upload opens the options page', async ({ extension, site }) => {
  const overlay = await extension.openOverlay(await extension.openTab(site.url('/tides')));
  await button(overlay, 'Settings').click();
  await button(overlay, 'Upload').click();
  const options = await extension.pageAt('options/index.html');
  await options.getByText('Nothing is stored yet').waitFor();
  expect(await overlay.locator('input[webkitdirectory]').count()).toBe(0);
});

test('a workflow goes on across a page load, and a failed guard stops it', async ({
  extension,
  model,
  site,
}) => {
  const { page, call } = await openBoard({ extension, model, site });
  const finish = (title) =>
    call('actions_site', { mode: 'call', action: 'card.finish', arguments: { title } }, true);
  expect(await finish('Another card')).toContain('Step "guard" failed');
  expect(await page.title()).toBe('Card');
  await page.goto(site.url('/board'));
  expect(await finish('Write the plan')).toContain('"value":"Done"');
});
