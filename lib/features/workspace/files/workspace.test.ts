import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import {
  fails,
  mapOf,
  memoryFolder,
  SHOP,
  staticAction,
  toBytes,
  workspaceOf,
} from '../../../../tests/support/site.ts';
import { decodeText } from '../../../base/text-file.ts';
import { createMemoryStore } from '../../../store/memory-store.ts';
import { readCheckout } from './checkout.ts';
import { download, planDownload } from './download.ts';
import { accept, promote, proposals, propose } from './review.ts';
import { upload } from './upload.ts';
import { Workspace } from './workspace.ts';
import { zipWorkspace } from './zip.ts';

const NOTE = `${SHOP}/reports/note.md`;
const NEW = `${SHOP}/reports/new.md`;
const write = (workspace, path, content) => workspace.use((files) => files.write(path, toBytes(content)));
const changes = (workspace) => workspace.use((files) => files.changes());
const textAt = async (workspace, path) => decodeText(await workspace.read(path));
const save = async (workspace, folder) => download(workspace, folder, await planDownload(workspace, folder));
const statuses = (plan) => plan.map(({ status }) => status);
const reupload = async (workspace, contents, options?) =>
  upload(workspace, await readCheckout(memoryFolder(contents)), options);

test('upload, change and download leave every other byte as it was', async () => {
  const layouts = fc.constantFrom(
    ['checkout', `${SHOP}/`],
    ['scopes', 'private/sites/shop.test/'],
    ['mine', 'sites/shop.test/'],
    ['shop.test', ''],
  );
  const path = fc
    .tuple(
      fc.constantFrom('reports/', 'runs/a b/', 'context/é/'),
      fc.constantFrom('a', 'b.json', 'c.png', '__proto__', '日本.md'),
    )
    .map((parts) => parts.join(''));
  const content = fc.oneof(
    fc.uint8Array(),
    fc.string({ unit: 'binary' }).map((text) => toBytes(`\ufeff${text}\r\n`)),
  );
  await fc.assert(
    fc.asyncProperty(
      layouts,
      fc.dictionary(path, content, { minKeys: 1 }),
      fc.array(fc.tuple(path, content)),
      async ([name, prefix], files, edits) => {
        const onDisk = (entries) => new Map(entries.map(([path, bytes]) => [prefix + path, toBytes(bytes)]));
        const before = onDisk(Object.entries(files));
        const expected = new Map([...before, ...onDisk(edits)]);
        const { workspace, folder } = await workspaceOf(Object.fromEntries(before), name);
        for (const [path, bytes] of edits) await write(workspace, `${SHOP}/${path}`, bytes);

        expect(new Map(Object.entries(unzipSync(await zipWorkspace(workspace))))).toEqual(expected);
        await save(workspace, folder);
        expect(folder.disk).toEqual(expected);
        const differing = [...expected].filter(
          ([path, bytes]) => !before.has(path) || Buffer.compare(before.get(path), bytes),
        );
        expect(folder.written.sort()).toEqual(differing.map(([path]) => path).sort());
        expect(await changes(workspace)).toEqual([]);
      },
    ),
    { seed: 11, numRuns: 120 },
  );
});

describe('upload', () => {
  test('is all or nothing, at whichever write the store fills up', async () => {
    const many = Object.fromEntries(
      Array.from({ length: 5100 }, (_, i) => [`${SHOP}/reports/${i}.md`, 'new']),
    );
    for (let room = 0, stored = false; !stored; room++) {
      const { workspace } = await workspaceOf({ [NOTE]: 'old' });
      const { store } = workspace;
      const keys = await store.keys('');
      let left = room;
      const filling = new Workspace({
        ...store,
        set: async (entries) => (left-- ? store.set(entries) : fails('storage_full')),
      });
      stored = await reupload(filling, many).then(
        () => true,
        () => false,
      );
      expect(await workspace.paths('https://shop.test')).toHaveLength(stored ? 5100 : 1);
      if (stored) expect(room).toBeGreaterThan(2);
      expect((await store.keys('')).filter((key) => !keys.includes(key)).length).toBe(stored ? 5102 : 0);
    }
  });

  test('carries over what was not downloaded, and clears what the folder now has', async () => {
    const { workspace } = await workspaceOf({ [NOTE]: 'old' });
    await write(workspace, NOTE, 'mine');
    await write(workspace, NEW, 'added');
    expect(await reupload(workspace, { [NOTE]: 'old', [NEW]: 'added' })).toEqual({
      status: 'stored',
      kept: [NOTE],
    });
    expect(await changes(workspace)).toEqual([{ path: NOTE, kind: 'modified' }]);
    await workspace.use((files) => files.discard(NOTE));
    expect(await textAt(workspace, NOTE)).toBe('old');
  });

  test.each([
    ['workspace', 'mine'],
    ['folder', 'theirs'],
  ])('asks about a file changed on both sides, then takes the %s', async (prefer, expected) => {
    const { workspace } = await workspaceOf({ [NOTE]: 'old' });
    await write(workspace, NOTE, 'mine');
    const theirs = { [NOTE]: 'theirs', [NEW]: 'x' };
    expect(await reupload(workspace, theirs)).toEqual({ status: 'conflicts', conflicts: [NOTE] });
    expect(await workspace.read(NEW)).toBeUndefined();
    await reupload(workspace, theirs, { prefer });
    expect(await textAt(workspace, NOTE)).toBe(expected);
  });

  test('repairs a damaged workspace, but leaves a newer one alone', async () => {
    const { workspace } = await workspaceOf({ [NOTE]: 'old' });
    await workspace.store.set({ 'workspace:root': 'garbage' });
    await expect(workspace.read(NOTE)).rejects.toMatchObject({ code: 'workspace_damaged' });
    await reupload(workspace, { [NOTE]: 'again' });
    expect(await textAt(workspace, NOTE)).toBe('again');
    await workspace.store.set({ 'workspace:root': { version: 2 } });
    await expect(reupload(workspace, { [NOTE]: 'x' })).rejects.toMatchObject({ code: 'workspace_newer' });
  });
});

describe('download', () => {
  test('never overwrites a file that changed on disk, even after the plan was shown', async () => {
    const { workspace, folder } = await workspaceOf({ [NOTE]: 'old', [`${SHOP}/other.md`]: 'x' });
    await write(workspace, NOTE, 'mine');
    await write(workspace, NEW, 'mine');
    folder.disk.set(NEW, toBytes('theirs'));
    folder.disk.delete(`${SHOP}/other.md`);
    const plan = await planDownload(workspace, folder);
    expect(statuses(plan)).toEqual(['conflict', 'update']);
    folder.disk.set(NOTE, toBytes('theirs'));
    expect(statuses(await download(workspace, folder, plan))).toEqual(['conflict', 'conflict']);
    expect(folder.written).toEqual([]);
    expect(await changes(workspace)).toHaveLength(2);
  });

  test('keeps pending what changed after the plan, or failed to be written', async () => {
    const { workspace, folder } = await workspaceOf({ [NOTE]: 'old' });
    await write(workspace, NOTE, 'one');
    const plan = await planDownload(workspace, folder);
    await write(workspace, NOTE, 'two');
    await download(workspace, folder, plan);
    expect(statuses(await save(workspace, { ...folder, write: () => fails('disk_full') }))).toEqual([
      'failed',
    ]);
    expect(statuses(await save(workspace, folder))).toEqual(['update']);
    expect(decodeText(folder.disk.get(NOTE))).toBe('two');
  });

  test.each([
    ['actions.json.storage.public', { 'sites/shop.test/a.md': 'x' }],
    [
      'checkout',
      {
        'storage.json': { protocol: 'actions.json.storage', mounts: { public: { path: 'scopes/private' } } },
      },
    ],
  ])('puts nothing private into the public scope of "%s"', async (name, contents) => {
    const { workspace, folder } = await workspaceOf(contents, name);
    await write(workspace, NOTE, 'private');
    expect(statuses(await save(workspace, folder))).toEqual(['elsewhere']);
    expect(folder.written).toEqual([]);
  });

  test('gives an empty folder the whole workspace, also one that was never uploaded', async () => {
    const workspace = new Workspace(createMemoryStore());
    await write(workspace, NOTE, 'first');
    for (const folder of [memoryFolder({}), memoryFolder({ 'README.md': 'x' })]) {
      await save(workspace, folder);
      expect(folder.written).toEqual([NOTE]);
    }
  });
});

test.each([
  '../x',
  '/x',
  'a//b',
  'a\\..\\b',
  'C:/x',
  'a/.git/hooks/x',
  `${SHOP}/reports/NOTE.md`,
  `${NOTE}/x`,
])('refuses to write %s', async (path) => {
  const { workspace } = await workspaceOf({ [NOTE]: 'old' });
  await expect(write(workspace, path, 'x')).rejects.toMatchObject({ code: 'invalid_path' });
});

describe('review', () => {
  const MAP = `${SHOP}/actions.json`;
  const actionsOf = async (workspace) =>
    (await workspace.maps('https://shop.test')).flatMap(({ map }) => map.actions.map(({ name }) => name));

  test('a proposal has no effect until accepted, and only as it was shown', async () => {
    const { workspace } = await workspaceOf({ [MAP]: mapOf([staticAction('old', 1)]) });
    const offer = (name) =>
      workspace.use(async (files) =>
        propose(files, MAP, toBytes(mapOf([staticAction(name, 1)]))).then(() => proposals(files)),
      );
    const [shown] = await offer('one');
    const [latest] = await offer('two');
    expect(await actionsOf(workspace)).toEqual(['old']);
    await expect(workspace.use((files) => accept(files, shown.id))).rejects.toMatchObject({
      code: 'proposal_gone',
    });
    await workspace.use((files) => accept(files, latest.id));
    expect(await actionsOf(workspace)).toEqual(['two']);

    const [stale] = await offer('three');
    await write(workspace, MAP, mapOf([]));
    await expect(workspace.use((files) => accept(files, stale.id))).rejects.toMatchObject({
      code: 'proposal_stale',
    });
  });

  test('promotion copies to a wider scope, after review and without secrets', async () => {
    const { workspace } = await workspaceOf({ [NOTE]: 'Useful', [NEW]: 'password: hunter22' });
    const target = NOTE.replace('private', 'shared/team');
    await workspace.use(async (files) => {
      await expect(promote(files, NEW, 'public')).rejects.toMatchObject({ code: 'secret_refused' });
      await promote(files, NOTE, 'shared/team');
      expect(await files.read(target)).toBeUndefined();
      await accept(files, (await proposals(files))[0].id);
      await expect(promote(files, target, 'private')).rejects.toThrow(/not a wider scope/);
    });
    expect(await textAt(workspace, target)).toBe('Useful');
  });
});
