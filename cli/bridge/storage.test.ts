import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diskFolder } from '../../tests/support/bridge.ts';
import { startBridged } from '../../tests/support/bridge-bench.ts';
import { mapOf, staticAction, toBytes } from '../../tests/support/site.ts';
import { StorageFolder } from './storage-folder.ts';

const MAP = 'scopes/private/sites/a.example/actions.json';
const NOTE = 'scopes/private/sites/a.example/context/site.md';
const saying = (word: string) => mapOf([staticAction('a.say', { word })]);

async function start() {
  const folder = await diskFolder({ [MAP]: saying('one'), [NOTE]: 'First', '.env': 'SECRET=1' });
  const bridged = await startBridged(folder.root);
  const say = () => bridged.call('actions.site', { mode: 'call', action: 'a.say' });
  await say();
  return {
    ...folder,
    ...bridged,
    say,
    onDisk: (path: string) => readFileSync(join(folder.root, path), 'utf8'),
    changeHere: (path: string, text: string) =>
      bridged.workspace.use((files) => files.write(path, toBytes(text))),
    here: async (path: string) => new TextDecoder().decode(await bridged.workspace.read(path)),
  };
}

test('an edit is seen by the very next call, and by the extension with no call', async () => {
  const { say, write, here } = await start();
  await write(MAP, saying('two'));
  expect((await say()).output).toEqual({ word: 'two' });
  await write(NOTE, 'Second');
  await expect.poll(() => here(NOTE)).toBe('Second');
});

test('a broken map is reported with its place until it is mended', async () => {
  const { say, write } = await start();
  await write(MAP, '{\n  "tools": [,\n');
  expect((await say()).storage_warnings[0]).toContain(`${MAP}:2:`);
  await write(MAP, saying('two'));
  expect(await say()).not.toHaveProperty('storage_warnings');
});

test("Sidelong's changes outlast a reload, and only storage.sync writes them", async () => {
  const { call, say, write, changeHere, onDisk } = await start();
  await changeHere(NOTE, 'Learned');
  await write(MAP, saying('two'));
  await say();
  expect(onDisk(NOTE)).toBe('First');
  expect((await call('storage.sync')).output).toMatchObject({
    maps: 1,
    changes: [{ path: NOTE, status: 'update' }],
  });
  expect(onDisk(NOTE)).toBe('Learned');
});

test.for([
  ['folder', 'On disk'],
  ['workspace', 'Learned'],
])('changes on both sides are a conflict until the user agrees to prefer the %s', async ([prefer, kept]) => {
  const { call, say, write, changeHere, onDisk, here, status, answer } = await start();
  await changeHere(NOTE, 'Learned');
  await write(NOTE, 'On disk');
  expect((await say()).storage_warnings[0]).toContain(`${NOTE} changed both`);
  expect(await call('storage.sync')).toMatchObject({
    isError: true,
    output: { conflicts: [{ path: NOTE, workspace_text: 'Learned' }] },
  });
  await Promise.all([call('storage.sync', { prefer }), answer('no')]);
  expect((await status()).storage.conflicts).toEqual([NOTE]);
  expect([onDisk(NOTE), await here(NOTE)]).toEqual(['On disk', 'Learned']);

  await Promise.all([call('storage.sync', { prefer }), answer('yes')]);
  expect([onDisk(NOTE), await here(NOTE)]).toEqual([kept, kept]);
  expect(await say()).not.toHaveProperty('storage_warnings');
});

test('once the user discards a conflicting change, the folder loads', async () => {
  const { say, write, changeHere, here, view } = await start();
  await changeHere(NOTE, 'Learned');
  await write(NOTE, 'On disk');
  await say();
  await view.request('workspace.discard', NOTE);
  expect(await say()).not.toHaveProperty('storage_warnings');
  expect(await here(NOTE)).toBe('On disk');
});

test('the resources give the files and the tabs', async () => {
  const { client } = await start();
  const read = async (uri: string) => (await client.readResource({ uri })).contents[0].text;
  const documents = {};
  for (const { name, uri } of (await client.listResources()).resources)
    documents[name] = JSON.parse(await read(uri));
  expect(documents['bridge/launch'].connected).toBe(true);
  expect(documents['bridge/runtimes'].tabs).toMatchObject([{ runtime_id: 'tab-1' }]);
  expect(documents['bridge/tools']).toEqual(await client.listTools());
  const { files } = documents['storage/files'];
  expect(files.map(({ path }) => path)).toEqual([MAP, NOTE]);
  expect(await read(files[1].uri)).toBe('First');
  await expect(read('actions-json://storage/file/missing')).rejects.toThrow('no resource');
});

test('no path leads out of the folder or to a skipped file', async () => {
  const { root } = await diskFolder({ 'outside/note': 'x', 'inside/.env': 'x' });
  symlinkSync(join(root, 'outside'), join(root, 'inside/link'));
  const folder = new StorageFolder(join(root, 'inside'));
  for (const path of ['../outside/note', join(root, 'outside/note'), 'link/note', '.env', '.git/config']) {
    await expect(folder.read(path)).rejects.toMatchObject({ code: 'invalid_path' });
    await expect(folder.write(path, toBytes('y'))).rejects.toMatchObject({ code: 'invalid_path' });
  }
});

test('a bundle replaces the workspace only with a yes, and a long list comes whole', async () => {
  const { call, answer } = await startBridged();
  const actions = Array.from({ length: 300 }, (_, i) =>
    staticAction(`a.n${i}`, i, { description: 'word '.repeat(60) }),
  );
  const bundle = {
    protocol: 'actions.json.storage.bundle',
    entries: [{ path: MAP, content: JSON.stringify(mapOf(actions)) }],
  };
  await Promise.all([call('storage.import_bundle', { bundle }), answer('no')]);
  expect((await call('storage.list')).output.paths).toEqual([]);
  await Promise.all([call('storage.import_bundle', { bundle }), answer('yes')]);
  const { payload_path } = await call('actions.site', { mode: 'list' });
  const listed = JSON.parse(readFileSync(payload_path, 'utf8')).output.actions;
  expect(listed.filter(({ description }) => description?.length > 290)).toHaveLength(300);
});

test('an empty folder costs the workspace nothing, and storage.sync fills it', async () => {
  const { root } = await diskFolder();
  const { call, workspace } = await startBridged(root);
  await workspace.use((files) => files.write(NOTE, toBytes('Learned')));
  expect(await call('storage.sync')).toMatchObject({ output: { changes: [{ path: NOTE, status: 'add' }] } });
  expect(readFileSync(join(root, NOTE), 'utf8')).toBe('Learned');
  expect((await call('storage.list')).output.paths).toEqual([NOTE]);
});
