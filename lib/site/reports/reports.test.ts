import { expect, test } from 'vitest';
import { SHOP, workspaceOf } from '../../../tests/support/site.ts';
import { importParts } from './parts.ts';
import { reportTools } from './tools.ts';

const TEMPLATE = 'scopes/shared/team/sites/shop.test/overlays/a/template.html';
const BANK = 'sites/bank.test/overlays/a/data.json';
const template = { scope: 'shared:team', path: 'sites/shop.test/overlays/a/template.html' };

async function plan(args, state = {}) {
  const { workspace } = await workspaceOf({
    [TEMPLATE]: '<p>',
    [`scopes/private/${BANK}`]: {},
    [`${SHOP}/overlays/a/data.json`]: {},
    [`${SHOP}/broken.json`]: '{',
  });
  const tab = { id: 1, windowId: 1, url: 'https://www.shop.test/' };
  const platform = { siteMaps: async () => ({ workspace }), pages: { front: async () => tab } };
  const [open] = reportTools({});
  return open.plan(args, { host: { platform }, tab, thread: { state } });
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
