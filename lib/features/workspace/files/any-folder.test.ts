import { posix, win32 } from 'node:path';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { jsonWith, mutationsOf, savings } from '../../../../tests/support/arbitraries.ts';
import { mapOf, SHOP, siteOf, workspaceOf } from '../../../../tests/support/site.ts';
import { attempt } from '../../../base/failure.ts';
import { decodeText } from '../../../base/text-file.ts';
import { readLines } from '../../site-maps/map/file-text.ts';
import { declaredPath, isSafePath, parseSitePath } from '../../site-maps/map/paths.ts';
import { withAction } from '../memory/map-edit.ts';
import { mayBePersonal } from '../memory/personal.ts';
import { remember } from '../memory/remember.ts';
import { planDownload } from './download.ts';
import { appendLine } from './jsonl.ts';
import { promote } from './review.ts';
import { readJson } from './text.ts';
import { zipWorkspace } from './zip.ts';

const seeded = (numRuns: number) => ({ seed: 11, numRuns });
const pick = (list: string) => fc.constantFrom(...list.split(' '));
const pathOf = (name) => fc.array(name, { minLength: 1, maxLength: 4 }).map((names) => names.join('/'));

test('a path that is allowed stays inside the folder on any system, and out of .git', () => {
  const name = fc
    .array(pick('a . .. \\ C: .git .GIT \0 / é'), { maxLength: 2 })
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(pathOf(name).filter(isSafePath), (path) => {
      expect(posix.resolve('/root', path)).toBe(`/root/${path}`);
      expect(win32.resolve('D:\\root', path)).toBe(`D:\\root\\${path.replaceAll('/', '\\')}`);
      expect(path.toLowerCase().split('/')).not.toContain('.git');
    }),
    seeded(500),
  );
});

test("a public map can declare no private or shared file but its own site's", async () => {
  const name = pick(
    'scopes/private scopes/shared/team scopes/public sites shop.test SHOP.test bank.test .. . a',
  );
  await fc.assert(
    fc.asyncProperty(fc.tuple(pathOf(name), pathOf(name)), async (halves) => {
      const { value: path } = await attempt(() =>
        declaredPath('scopes/public/sites/shop.test/actions.json', halves.join('/')),
      );
      if (path && !path.startsWith('scopes/public/')) expect(parseSitePath(path).host).toBe('shop.test');
    }),
    seeded(1000),
  );
});

test('a line added to JSONL, however it was saved, is read back after the others and moves no byte', () => {
  const line = fc.oneof(
    jsonWith().map((json) => JSON.stringify(json)),
    fc.constantFrom('', ' ', '{"cut', 'Ａ'),
  );
  fc.assert(
    fc.property(
      fc.array(line, { maxLength: 4 }),
      savings,
      jsonWith(['é', '😀', '\n', '\u2028']),
      (lines, save, value) => {
        const before = save(lines.join('\n'));
        const after = appendLine(before, value);
        const values = (bytes) => readLines(decodeText(bytes)).map((read) => JSON.stringify(read.value));
        expect(after.slice(0, before.length)).toEqual(before);
        expect(values(before)).toHaveLength(lines.filter((text) => text.trim()).length);
        expect(values(after)).toEqual([...values(before), JSON.stringify(value)]);
      },
    ),
    seeded(300),
  );
});

test('an action added to a map, however it was saved, changes nothing else', () => {
  fc.assert(
    fc.property(jsonWith(), pick('0 2 4'), savings, jsonWith(), (notes, indent, save, description) => {
      const map = mapOf([{ name: 'old' }], { notes });
      const after = withAction(save(JSON.stringify(map, null, Number(indent))), { name: 'new', description });
      map.tools.push({ name: 'new', description });
      expect(JSON.stringify(readJson(after))).toBe(JSON.stringify(map));
    }),
    seeded(100),
  );
});

const MANIFEST = {
  protocol: 'actions.json.storage',
  version: '0.1.0',
  default_mount: 'mine',
  mounts: {
    mine: { path: 'mine', visibility: 'private' },
    shared: { path: 'scopes/shared' },
    public: { path: '.' },
  },
};

const folders = fc.record({
  name: pick('checkout scopes sites shop.test actions.json.storage.public'),
  manifest: fc.option(mutationsOf(MANIFEST)),
  files: fc.array(
    fc.tuple(
      pick('/ scopes/private/ scopes/shared/team/ scopes/public/ mine/ public/ a/scopes/private/'),
      pick('/ sites/shop.test/ sites/SHOP.test/ shop.test/ .git/ ../'),
      pick('actions.json scope.json context/é.md runs/a.json items/a.items.json observations/a.jsonl 7'),
      fc.oneof(
        fc.uint8Array(),
        jsonWith(['scope', 'public', 'surface', 'items']).map((json) => JSON.stringify(json)),
      ),
    ),
    { maxLength: 6 },
  ),
});

const contentsOf = (workspace) =>
  workspace.use(async (files) => {
    const paths = (await files.allEntries()).map(({ path }) => path);
    return new Map((await files.readAll(paths)).map((bytes, i) => [paths[i], bytes]));
  });

test('any folder is refused with a cause or loads, and then its zip holds the same files and loads the same', async () => {
  await fc.assert(
    fc.asyncProperty(folders, async ({ name, manifest, files }) => {
      const entries = files.map(([scope, site, file, content]) => [
        [scope, site, file].filter((part) => part !== '/').join(''),
        content,
      ]);
      const loaded = await attempt(() =>
        workspaceOf(Object.fromEntries(manifest ? [...entries, ['storage.json', manifest]] : entries), name),
      );
      if (!loaded.ok) return void expect(loaded.failure.code).toBe('not_a_workspace');
      const { workspace, folder, report } = loaded.value;
      expect(await planDownload(workspace, folder)).toEqual([]);

      const unzipped = new Map(Object.entries(unzipSync(await zipWorkspace(workspace))));
      for (const [path, bytes] of folder.disk) {
        const isLeftOut =
          path.includes('.git/') ||
          report.problems.some(({ file, message }) => file === path && message.startsWith('Not loaded'));
        expect(unzipped.get(path)).toEqual(isLeftOut ? undefined : bytes);
      }
      if (report.problems.some(({ message }) => message.startsWith('Not loaded')) || !unzipped.size) return;
      const again = await workspaceOf(Object.fromEntries(unzipped), name);
      expect(await contentsOf(again.workspace)).toEqual(await contentsOf(workspace));
    }),
    seeded(100),
  );
});

test('whatever the files of records hold, they can be recalled, added to and promoted, or say why not', async () => {
  const deep = `{"items":{"a":{"b":${'['.repeat(20_000)}${']'.repeat(20_000)}}},"lessons":[${'['.repeat(20_000)}${']'.repeat(20_000)}]}`;
  const json = jsonWith([
    'items',
    'lessons',
    'url',
    'kind',
    'type',
    'last_seen_at',
    'field_seen_at',
    'item:https://shop.test/',
  ]);
  const content = fc.oneof(
    json.map((value) => JSON.stringify(value)),
    json.map((items) => JSON.stringify({ items })),
    fc.uint8Array(),
  );
  const paths = ['context/a.json', 'runs/a.json', 'items/site.items.json', 'observations/a.jsonl'].map(
    (path) => `${SHOP}/${path}`,
  );
  await fc.assert(
    fc.asyncProperty(content, json, async (saved, item) => {
      const site = await siteOf(Object.fromEntries(paths.map((path) => [path, saved])));
      for (const args of [{}, { query: 'a' }])
        expect(await site.call('site.recall', args)).toMatchObject({ ok: true });
      const memo = { kind: 'items', items: [{ url: '/', item }] };
      const outcomes = [
        await attempt(() => mayBePersonal(memo, site.tab.url)),
        await attempt(() => remember(site.workspace, memo, 'https://shop.test/')),
        await attempt(() => site.workspace.use((files) => promote(files, paths[0], 'public'))),
      ];
      expect(outcomes.filter(({ failure }) => failure?.code === 'unexpected')).toEqual([]);
    }),
    {
      ...seeded(60),
      examples: [
        [deep, 1],
        ['{}', { kind: { toString: 1, valueOf: 1 } }],
      ],
    },
  );
});
