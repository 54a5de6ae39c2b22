import { describe, expect, test } from 'vitest';
import {
  mapOf,
  memoryFolder,
  SHOP,
  staticAction,
  workflowAction,
  workspaceOf,
} from '../../../../tests/support/site.ts';
import { violations } from '../../../base/json-schema.ts';
import { editorSchema } from '../../site-maps/map/editor-schema.ts';
import { formatProblem } from '../../site-maps/map/problems.ts';
import { readCheckout } from './checkout.ts';

const map = mapOf([staticAction('hello', 'Grüße')]);
const manifest = (mounts) => ({
  'storage.json': { protocol: 'actions.json.storage', version: '0.1.0', mounts },
});
const AT = 'sites/shop.test/actions.json';

test.each([
  ['checkout', `scopes/shared/team/${AT}`, {}, 'shared/team'],
  ['home', `work/memory/scopes/public/${AT}`, {}, 'public'],
  ['scopes', `public/${AT}`, {}, 'public'],
  ['checkout', `shared/team/${AT}`, {}, 'shared/team'],
  ['anything', AT, {}, 'private'],
  ['public', AT, {}, 'public'],
  ['actions.json.storage.public', AT, {}, 'public'],
  ['actions.json.storage.shared.team', AT, {}, 'shared/team'],
  ['repos', `actions.json.storage.public/${AT}`, {}, 'public'],
  ['renamed', AT, { 'scope.json': { scope: 'shared:team' } }, 'shared/team'],
  ['sites', 'shop.test/actions.json', {}, 'private'],
  ['shop.test', 'actions.json', {}, 'private'],
  ['checkout', `vault/${AT}`, manifest({ mine: { path: './vault/', visibility: 'private' } }), 'private'],
  ['checkout', `scopes/private/${AT}`, manifest({ public: { path: 'scopes/private' } }), 'public'],
  ['checkout', `ours/${AT}`, manifest({ team: { path: 'ours', visibility: 'shared' } }), 'shared/team'],
  [
    'checkout',
    `ours/team/${AT}`,
    manifest({ shared: { path: 'ours', visibility: 'shared' } }),
    'shared/team',
  ],
  ['checkout', `ours/${AT}`, manifest({ shared: { path: 'ours', visibility: 'shared' } }), 'shared/ours'],
])('in a folder "%s", %s with %j is %s', async (name, path, extra, scope) => {
  const { files } = await readCheckout(memoryFolder({ [path]: map, ...extra }, name));
  expect(files.get(`scopes/${scope}/${AT}`)?.diskPath).toBe(path);
});

test("a folder inside a site's is placed by its map's origin", async () => {
  const { files } = await readCheckout(
    memoryFolder({ 'actions.json': { ...map, surface: { origin: 'https://www.shop.test' } } }, 'cart'),
  );
  expect([...files.keys()]).toEqual([`${SHOP}/cart/actions.json`]);
});

test('refuses a folder that is no workspace', async () => {
  await expect(readCheckout(memoryFolder({ 'letter.txt': 'Hi' }, 'my.documents'))).rejects.toMatchObject({
    code: 'not_a_workspace',
  });
});

test('skips .git and litter, and reports paths that leave the workspace or collide', async () => {
  const { files, summary: report } = await readCheckout(
    memoryFolder({
      ...manifest({ out: { path: '../elsewhere' } }),
      ...Object.fromEntries(
        [
          '.git/HEAD',
          'scopes/private/.git',
          `${SHOP}/.DS_Store`,
          `${SHOP}/._actions.json`,
          '.env',
          '.gitignore',
          'scopes/../../x',
        ].map((path) => [path, 'x']),
      ),
      [`${SHOP}/actions.json`]: map,
      [`private/${AT}`]: map,
    }),
  );
  expect([...files.keys()]).toEqual(['storage.json', '.gitignore', `${SHOP}/actions.json`]);
  expect(report.problems.map(({ file }) => file)).toEqual([
    'storage.json',
    'scopes/../../x',
    `private/${AT}`,
  ]);
});

test.each([
  [
    'one file',
    [{ path: 'sites/a/big', size: 17 * 2 ** 20 }],
    /sites\/a\/big is 17.0 MB, above the limit of 16 MB/,
  ],
  [
    'all files',
    Array.from({ length: 20 }, (_, i) => ({ path: `sites/a/${i}`, size: 15 * 2 ** 20 })),
    /limit of 256 MB/,
  ],
  [
    'their number',
    Array.from({ length: 50_001 }, (_, i) => ({ path: `sites/a/${i}`, size: 1 })),
    /limit of 50000 files/,
  ],
])('refuses by the size of %s without reading any', async (_name, files, message) => {
  await expect(readCheckout({ name: 'big', files })).rejects.toThrow(message);
});

const text = JSON.stringify(map, null, 2);
test.each([
  ['a byte order mark', `\ufeff${text}`],
  ['CRLF', text.replaceAll('\n', '\r\n')],
  ['UTF-16 LE', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['UTF-16 BE', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ['UTF-16 with no mark', Buffer.from(text, 'utf16le')],
  ['Windows-1252', Buffer.from(text, 'latin1')],
])('a map saved with %s loads the same', async (_name, content) => {
  const { workspace, report } = await workspaceOf({ [AT]: content });
  expect(report.problems).toEqual([]);
  expect((await workspace.maps('https://shop.test'))[0].map.actions[0].form.output).toBe('Grüße');
});

describe('a broken map', () => {
  const problemsOf = async (content) =>
    (await workspaceOf({ [AT]: content })).report.problems.map((problem) =>
      formatProblem(problem).slice(AT.length),
    );

  test.each([
    ['{\r\n  "tools": [1,]\r\n}', ':2:15: Not valid JSON: a comma before the closing bracket.'],
    ['{\n  "a": 1\n  "b": 2\n}', ':3:3: Not valid JSON: comma expected.'],
    ['', ': The file is empty.'],
    ['{\n"protocol": "other"}', ':2:13: protocol: Expected "actions.json".'],
    [
      `{"protocol":"actions.json","tools":[${'['.repeat(50_000)}${']'.repeat(50_000)}]}`,
      ': It nests deeper than the limit of 100 levels.',
    ],
  ])('is reported with its place and cause (%#)', async (content, expected) => {
    expect(await problemsOf(content)).toEqual([expected]);
  });

  test('has its expressions checked', async () => {
    const step = { id: 'a', primitive: 'page.info', args: { x: '{% 1 + %}' }, when: 'if {% x %}' };
    expect(await problemsOf(mapOf([workflowAction('a', [step], '{% $eval("1") %}')]))).toEqual([
      expect.stringMatching(
        /^:14:20: tools\[0\]\.workflow\.steps\[0\]\.args\.x: The expression is not valid JSONata/,
      ),
      expect.stringMatching(/steps\[0\]\.when: An expression must be the whole string/),
      expect.stringMatching(/output: \$eval is not allowed/),
    ]);
  });

  test('leaves the other maps and its own other actions working', async () => {
    const { report } = await workspaceOf({
      'sites/a.test/actions.json': '{',
      [AT]: mapOf([{ name: 'bad name' }, ...map.tools]),
      'sites/b.test/observations/a.jsonl': '\n{}\r\n\r\n{\n',
    });
    expect(report).toMatchObject({
      sites: 3,
      maps: 1,
      actions: 1,
      problems: [{ line: 1 }, { place: 'tools[0].name' }, { severity: 'warning', line: 4 }],
    });
  });
});

test('the schema for editors accepts what loads and refuses what does not', () => {
  const withStep = (step) =>
    mapOf([workflowAction('a', [{ id: 'a', primitive: 'page.info', ...step }], 1)], { surface: 'anything' });
  expect(violations(editorSchema(), withStep({ when: true }))).toEqual([]);
  expect(violations(editorSchema(), withStep({ wen: true }))).toEqual([
    'tools.0.workflow.steps.0.wen: Not an allowed property.',
  ]);
});

test('a private mount stays private however its visibility is typed', async () => {
  const { workspace } = await workspaceOf({
    'storage.json': {
      protocol: 'actions.json.storage',
      mounts: { mine: { path: 'mine', visibility: 'Private ' } },
    },
    'mine/sites/shop.test/context/a.md': 'a',
  });
  expect(await workspace.paths('https://shop.test/')).toEqual([
    'scopes/private/sites/shop.test/context/a.md',
  ]);
});

test('an observation that recall would skip is reported', async () => {
  const { report } = await workspaceOf({ 'sites/shop.test/observations/a.jsonl': '{}\n\n[{}]\n{' });
  expect(report.problems).toMatchObject([{ line: 3 }, { line: 4 }]);
});
