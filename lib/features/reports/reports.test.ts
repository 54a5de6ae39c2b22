import { expect, test } from 'vitest';
import { nested, testLimits } from '../../../tests/support/limits.ts';
import { SHOP, workspaceOf } from '../../../tests/support/site.ts';
import { planAlone } from '../../../tests/support/tool-bench.ts';
import { createMemoryStore } from '../../store/memory-store.ts';
import { withNeeds } from '../../tools/tool.ts';
import { addLaunchers, launchersAt } from './launchers.ts';
import { importParts } from './parts.ts';
import { reportTools } from './tools.ts';

const TEMPLATE = 'scopes/shared/team/sites/shop.test/overlays/a/template.html';
const BANK = 'sites/bank.test/overlays/a/data.json';
const template = { scope: 'shared:team', path: 'sites/shop.test/overlays/a/template.html' };

const FOLDER = `${SHOP}/overlays/a`;

async function plan(args, state = {}, files = {}) {
  const { workspace } = await workspaceOf({
    [TEMPLATE]: '<p>',
    [`scopes/private/${BANK}`]: {},
    [`${SHOP}/overlays/a/data.json`]: {},
    [`${SHOP}/broken.json`]: '{',
    ...files,
  });
  const tab = { id: 1, windowId: 1, url: 'https://www.shop.test/' };
  const open = withNeeds(reportTools[0], { workspace, windows: { show: async (_, report) => report } });
  return planAlone(open, args, { tab, ...state });
}

test("a template counts as sending to the site, and another site's data is named as such", async () => {
  expect((await plan({ html: '<p>' })).effect).toMatchObject({ access: 'observe' });
  const own = await plan({ template, data: `${SHOP}/overlays/a/data.json` });
  expect(own.effect).toMatchObject({ access: 'act', sends: { to: 'https://www.shop.test', from: [] } });
  expect((await plan({ template, data: { path: BANK } })).effect.sends.from).toEqual(['https://bank.test']);
});

test.each([
  [{}, /either html or a template/],
  [{ html: '<p>', template }, /either html or a template/],
  [{ html: '<p>', data: BANK }, /needs a template/],
  [{ template: 'sites/shop.test/reports/notes.txt' }, /must be an .html file/],
  [{ template: '../template.html' }, /not a path inside the workspace/],
  [{ template: { ...template, scope: 'world' } }, /A scope is/],
  [{ template, data: `${SHOP}/broken.json` }, /not valid JSON/],
  [{ overlay_source: `${FOLDER}/data.json` }, /names no html_source/],
  [{ overlay_source: `${FOLDER}/none.json` }, /has no file/],
  [{ html_source: '../a.html' }, /not a path inside the workspace/],
  [{ html: '<p>', launchers: [{ id: 'a' }] }, /needs a selector/],
  [{ html: '<p>', launchers: [{ id: 'a', selector: 'h1', url_matches: '(' }] }, /wrong url_matches/],
])('refuses %j', async (args, message) => {
  await expect(plan(args)).rejects.toThrow(message);
});

test('a private chat stores no launcher', async () => {
  await expect(
    plan({ html: '<p>', launchers: [{ id: 'a', selector: 'h1' }] }, { private: true }),
  ).rejects.toThrow(/private chat/);
});

test.each([
  [{ path: `${SHOP}/overlays/actions.json`, text: '{}' }, 'invalid_path'],
  [{ path: `${SHOP}/context/a.json`, text: '{}' }, 'invalid_path'],
  [{ path: `${SHOP}/overlays/a/data.json`, text: '{"password": "hunter22"}' }, 'secret_refused'],
])('importing the data %j is refused, and stores neither part', async (data, code) => {
  const { workspace } = await workspaceOf({ [TEMPLATE]: '' });
  await expect(
    importParts(workspace, { template: { path: TEMPLATE, text: '<p>' }, data }),
  ).rejects.toMatchObject({ code });
  expect(await workspace.use((files) => files.changes())).toEqual([]);
});

/** What the window is given. */
const shown = async (args, files) => (await (await plan(args, {}, files)).run()).details.overlay_id;

test("a stored report is its page and style sheets, with the caller's arguments over its own", async () => {
  const files = {
    [`${FOLDER}/a.overlay.json`]: {
      title: 'Old',
      rendering: { width: 300, height: 200 },
      overlay_open: { arguments: { title: 'Leads' } },
      source: { html: 'page.html' },
      css_sources: [`${FOLDER}/page.css`],
    },
    [`${FOLDER}/page.html`]: Buffer.from('\ufeff<h1>É</h1>', 'utf16le'),
    [`${FOLDER}/page.css`]: 'h1::after { content: "</style>" }',
  };
  expect(await shown({ overlay_source: `${FOLDER}/a.overlay.json`, width: 500 }, files)).toEqual({
    title: 'Leads',
    width: 500,
    height: 200,
    html: '<h1>É</h1><style>h1::after { content: "\\3c /style>" }</style>',
  });
});

test('a stored report of items lists them by category, as text and web links', async () => {
  const items = {
    a: { title: '<b>', url: 'javascript:1', category: 'Later' },
    b: { title: 'Tea', url: 'https://shop.test/?a&b', category: 'Soon' },
    c: { title: 'Loose' },
  };
  const files = {
    [`${FOLDER}/a.overlay.json`]: { source_items: `${FOLDER}/items.json`, categories: ['Soon', 'Never'] },
    [`${FOLDER}/items.json`]: { items },
  };
  const { html } = await shown({ overlay_source: `${FOLDER}/a.overlay.json` }, files);
  expect(html.split('</style>')[1]).toBe(
    '<ul><li>Loose</li></ul><h2>Soon</h2><ul><li><a href="https://shop.test/?a&#38;b">Tea</a></li></ul><h2>Later</h2><ul><li>&#60;b&#62;</li></ul>',
  );
  expect((await shown({ items_source: `${FOLDER}/data.json` })).html).toContain('No items');
});

testLimits([
  ['characters of HTML', 1_000_000, (n) => plan({ html: 'x'.repeat(n) }), /limit of 1000000/],
  [
    'style sheets',
    20,
    (n) => plan({ html_source: TEMPLATE, css_sources: Array(n).fill(TEMPLATE) }),
    /limit of 20/,
  ],
  [
    'levels of data',
    100,
    (n) => plan({ template, data: `${FOLDER}/deep.json` }, {}, { [`${FOLDER}/deep.json`]: nested(n) }),
    /100 levels/,
  ],
  [
    'places of a launcher',
    50,
    (n) => plan({ html: '<p>', launchers: [{ id: 'a', selector: 'p', max_instances: n }] }),
    /limit of 50/,
  ],
]);

test('a site has 20 launchers, and the next is refused without losing one', async () => {
  const store = createMemoryStore();
  const add = (id) =>
    addLaunchers(store, 'https://shop.test', [{ launcher: { id }, report: { html: '<p>' } }]);
  for (let i = 0; i < 20; i++) await add(`l${i}`);
  await expect(add('more')).rejects.toThrow(/at most 20 launchers.*l0, l1/);
  await add('l0');
  expect(await launchersAt(store, 'https://shop.test')).toHaveLength(20);
});
