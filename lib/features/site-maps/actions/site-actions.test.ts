import { describe, expect, test } from 'vitest';
import { mapOf, SHOP, siteOf, staticAction, workflowAction } from '../../../../tests/support/site.ts';
import { jsonBytes } from '../../../base/json.ts';
import { readDeclaredFile } from './files.ts';

const MAP = `${SHOP}/actions.json`;
const names = (listing) => listing.actions.map(({ name }) => name);
const binding = (name, binding, handler = 'locator.element_info') => ({
  name,
  x_actions: { handler, binding },
});

describe('matching', () => {
  test('takes maps at any depth of the host and its parent domains, but not proofs', async () => {
    const one = (name) => mapOf([staticAction(name, 1)]);
    const { run, tab } = await siteOf({
      [MAP]: one('bare'),
      'scopes/public/sites/WWW.Shop.test/a/b/actions.json': one('www'),
      [`${SHOP}/proof/actions.json`]: one('proof'),
      'scopes/private/sites/hop.test/actions.json': one('suffix'),
      'scopes/private/sites/bücher.test/actions.json': one('books'),
    });
    expect(names(await run({ mode: 'list' }))).toEqual(['bare', 'www']);
    for (const [url, expected] of [
      ['http://shop.test:8080/', ['bare']],
      ['https://shop.test.other.test/?shop.test', []],
      ['https://bücher.test/', ['books']],
      ['chrome://settings', []],
    ]) {
      tab.url = url;
      expect(names(await run({ mode: 'list' }))).toEqual(expected);
    }
  });

  test('private beats shared beats public, and a tie is refused', async () => {
    const at = (scope, folder, list) => [
      `scopes/${scope}/sites/shop.test/${folder}/actions.json`,
      mapOf(list.map((name) => staticAction(name, scope))),
    ];
    const site = await siteOf(
      Object.fromEntries([
        at('public', 'x', ['a', 'b', 'c']),
        at('shared/team', 'x', ['a', 'b']),
        at('private', 'x', ['a']),
        at('public', 'y', ['c', 'b']),
      ]),
    );
    expect([await site.call('a'), await site.call('b')]).toEqual(['private', 'shared/team']);
    expect((await site.call('c')).error.code).toBe('site_action_ambiguous');
    expect(names(await site.run({ mode: 'list' }))).toEqual(['a', 'b', 'c']);
  });

  test('target_url_contains hides an action from the list, not from a call', async () => {
    const site = await siteOf({
      [MAP]: mapOf([
        binding('here', { target_url_contains: '/cart' }),
        binding('away', { target_url_contains: '/help' }),
      ]),
    });
    expect(names(await site.run({ mode: 'list' }))).toEqual(['here']);
    expect((await site.call('away')).ok).toBe(true);
  });
});

describe('call', () => {
  test('a static output comes first and is untouched', async () => {
    const output = { ok: false, text: '{% 1 %}' };
    const site = await siteOf({
      [MAP]: mapOf([
        { ...workflowAction('a', []), ...staticAction('a', output) },
        staticAction('nothing', null),
      ]),
    });
    expect([await site.call('a'), await site.call('nothing')]).toEqual([output, null]);
  });

  test('a binding merges deeply, replaces arrays and evaluates nothing', async () => {
    const site = await siteOf({
      [MAP]: mapOf([
        binding('a', { arguments: { locator: { selector: 'a', text: '{% x %}' }, list: [1, 2] } }),
      ]),
    });
    await site.call('a', { locator: { selector: 'b' }, list: [3] });
    expect(site.calls).toEqual([
      ['locator.element_info', { locator: { selector: 'b', text: '{% x %}' }, list: [3] }],
    ]);
  });

  test('older forms load, and say why they cannot run', async () => {
    const site = await siteOf({
      [MAP]: mapOf([binding('page', {}, 'form.submit'), { name: 'old', x_actions: { navigation: [] } }]),
    });
    for (const name of ['page', 'old'])
      expect((await site.call(name)).error.code).toBe('unsupported_execution_mode');
    expect((await site.call('older page')).error).toMatchObject({
      code: 'unknown_action',
      similar: ['page'],
    });
  });

  test.each([
    { action_name: 'a' },
    { name: 'a' },
    { arguments: { action: 'a' } },
    { action: 'a', arguments: '{}', query: null },
  ])('accepts %j', async (spelling) => {
    const site = await siteOf({ [MAP]: mapOf([binding('a', {})]) });
    await site.run({ mode: 'call', ...spelling });
    expect(site.calls).toEqual([['locator.element_info', {}]]);
  });

  test('a map can block page JavaScript', async () => {
    const requires = { primitive_dictionary: { blocked_primitives: ['browser.run_javascript'] } };
    const site = await siteOf({ [MAP]: mapOf([binding('js', {}, 'browser.run_javascript')], { requires }) });
    expect((await site.call('js')).error.code).toBe('capability_unavailable');
    expect(site.calls).toEqual([]);
  });
});

describe('input', () => {
  const withSchema = (input_schema) => siteOf({ [MAP]: mapOf([{ ...binding('a', {}), input_schema }]) });
  const closed = {
    type: 'object',
    required: ['n'],
    properties: { n: { type: 'integer', minimum: 1, default: 1 }, code: { pattern: '^(a+)+$' } },
    additionalProperties: false,
  };

  test.each([
    [{}, 'The value does not have required property "n".'],
    [{ n: 0 }, 'n: 0 is less than 1.'],
    [{ n: 1, extra: 1 }, 'extra: Not an allowed property.'],
    [{ n: 1, code: 'b' }, 'code: String does not match pattern.'],
  ])('%j is refused with its cause', async (input, cause) => {
    const site = await withSchema(closed);
    expect((await site.call('a', input)).error).toMatchObject({
      code: 'invalid_input',
      message: `Invalid arguments for "a". ${cause}`,
    });
    expect(site.calls).toEqual([]);
  });

  test('a pattern that backtracks for ever is given up', async () => {
    expect(
      (await (await withSchema(closed)).call('a', { n: 1, code: `${'a'.repeat(60)}!` })).error.code,
    ).toBe('pattern_too_slow');
  });

  test.each([
    { ...closed, required: ['ghost'] },
    { properties: { n: { enum: [] } } },
    { $ref: '#/$defs/none' },
    { properties: { n: { pattern: '(' } } },
    { type: 'text' },
    { type: 5 },
    { properties: { n: 'number' } },
    { properties: { n: { maximum: 'five' } } },
  ])('an action with the schema %j does not run', async (schema) => {
    const site = await withSchema(schema);
    expect(site.report.problems).toMatchObject([{ severity: 'error', place: 'tools[0].input_schema' }]);
    expect(await site.call('a', { n: 1 })).toMatchObject({ error: { code: 'unusable_schema' } });
  });

  test('a pattern may escape any mark, and a property may be named like a keyword', async () => {
    const site = await withSchema({ properties: { type: { pattern: '^a\\-\\_$' }, minimum: {}, items: {} } });
    expect(await site.call('a', { type: 'a-_' })).toMatchObject({ ok: true });
    expect(await site.call('a', { type: 'ab' })).toMatchObject({ error: { code: 'invalid_input' } });
  });
});

describe('list', () => {
  const nouns = [
    'card',
    'list',
    'board',
    'label',
    'member',
    'comment',
    'checklist',
    'date',
    'cover',
    'filter',
  ];
  const verbs = ['create', 'open', 'close', 'move', 'rename', 'archive', 'copy', 'read', 'watch', 'share'];
  const hundred = nouns.flatMap((noun) =>
    verbs.map((verb) =>
      staticAction(`shop.${noun}.${verb}`, 1, {
        description: `${verb} the ${noun} with this title. ${'It checks the result on the page afterwards. '.repeat(8)}`,
        input_schema: {
          type: 'object',
          required: ['title'],
          properties: { title: { type: 'string' }, note: { type: 'string' } },
        },
      }),
    ),
  );
  const big = {
    [MAP]: mapOf(hundred, { prompt: { instructions: `${'Be careful. '.repeat(900)}The end.` } }),
  };

  test('gives a small map in full, with its prompt as guidance', async () => {
    const site = await siteOf({
      [MAP]: mapOf([staticAction('a', 1, { description: null })], {
        prompt: { mission: 'Shop.', boundaries: ['No refunds.'] },
        version: [],
        surface: 3,
        requires: [],
      }),
    });
    expect(await site.run({ mode: 'list' })).toMatchObject({
      guidance: 'mission: Shop.\nboundaries: No refunds.',
      actions: [{ name: 'a', input_schema: { type: 'object', properties: {}, additionalProperties: false } }],
    });
  });

  test.each([
    [12_000, 'shop.card.create(title, note?): create the card with this title.'],
    [6000, 'shop.card.create(title, note?)'],
    [3500, 'shop.card.create'],
  ])('fits all of 100 actions in %i bytes', async (max_bytes, first) => {
    const listing = await (await siteOf(big)).run({ mode: 'list', max_bytes });
    expect(jsonBytes(listing)).toBeLessThanOrEqual(max_bytes);
    expect(listing.actions).toHaveLength(100);
    expect(listing.actions[0]).toBe(first);
  });

  test('searches, gives one action in full, and serves long guidance as an action', async () => {
    const site = await siteOf(big);
    const found = await site.run({ mode: 'list', query: 'archiving my labels' });
    expect(found.actions[0]).toMatchObject({
      name: 'shop.label.archive',
      input_schema: { required: ['title'] },
    });
    expect(names(await site.run({ mode: 'list', action: 'shop.date.copy' }))).toEqual(['shop.date.copy']);
    const { next_offset: offset } = await site.call('site.guidance');
    expect((await site.call('site.guidance', { offset })).guidance).toMatch(/The end\.$/);
  });
});

describe('declared files', () => {
  const bank = 'scopes/private/sites/bank.test/context/notes.md';
  const folder = 'scopes/public/sites/shop.test';
  const files = [
    { id: 'skill', path: 'SKILL.md' },
    { id: 'é', path: 'docs/é.txt' },
    { path: 'absent.md' },
    { path: '../x.md' },
    { id: 'bank', path: bank },
  ];
  const open = () =>
    siteOf({
      [`${folder}/actions.json`]: mapOf([], { x_actions: { files } }),
      [`${folder}/SKILL.md`]: '\ufeff---\r\nname: "Shop: the guide"\r\n---\r\nBody',
      [`${folder}/docs/é.txt`]: 'ééé',
      [`${folder}/undeclared.md`]: 'no',
      [bank]: 'private',
    });

  test('are listed, less those that are absent, outside, or private to another site', async () => {
    const listing = await (await open()).run({ mode: 'list' });
    expect(listing.files.map(({ id, kind }) => [id, kind])).toEqual([
      ['skill', 'skill'],
      ['é', 'reference'],
    ]);
    expect(listing.skills).toMatchObject([
      { path: `${folder}/SKILL.md`, front_matter: { name: 'Shop: the guide' } },
    ]);
  });

  test('are all that can be read, and are cut between characters', async () => {
    const { workspace, tab } = await open();
    const read = async (request) => readDeclaredFile(workspace, await workspace.maps(tab.url), request);
    expect(await read({ id: 'é', max_bytes: 5 })).toMatchObject({ text: 'éé', truncated: true, bytes: 6 });
    for (const request of [{ id: 'bank' }, { path: bank }, { path: `${folder}/undeclared.md` }]) {
      await expect(read(request)).rejects.toMatchObject({ code: 'storage_file_not_found' });
    }
    await expect(read({ id: 'é', path: 'x' })).rejects.toMatchObject({ code: 'invalid_input' });
  });
});
