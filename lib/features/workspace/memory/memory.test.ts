import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  mapOf,
  SHOP,
  siteOf,
  staticAction,
  workflowAction,
  workspaceOf,
} from '../../../../tests/support/site.ts';
import { assertNoSecrets } from '../../../base/secrets/data.ts';
import { decodeText } from '../../../base/text-file.ts';
import { readLines } from '../../site-maps/map/file-text.ts';
import { proposals } from '../files/review.ts';
import { readJson } from '../files/text.ts';
import { mergeItems } from './items.ts';
import { mayBePersonal } from './personal.ts';
import { remember } from './remember.ts';

const URL = 'https://www.shop.test/cart';
const NOON = new Date('2026-06-07T12:00:00Z');
const LATER = new Date('2026-06-07T15:30:00Z');
const tea = { title: 'Thé', url: '/tea' };
const empty = { 'scopes/private/README.md': '' };

describe('the item merge', () => {
  const time = fc.constantFrom(
    '2026-01-01T00:00:00Z',
    '2026-01-01T00:00:00.000Z',
    '2026-01-01T00:00:00.5Z',
    '2026-01-01T03:00:00+05:00',
    '2026-02-01T00:00:00Z',
  );
  const fields = fc.record(
    {
      title: fc.constantFrom('a', 'b'),
      price: fc.nat(2),
      tags: fc.constantFrom(['x'], { a: 1, b: 2 }, { b: 2, a: 1 }),
    },
    { requiredKeys: [] },
  );
  const sighting = fc.tuple(
    fc.constantFrom('item:1', 'item:2'),
    fc.tuple(fields, time).map(([rest, at]) => ({ ...rest, first_seen_at: at, last_seen_at: at })),
  );
  const merged = (sightings) => mergeItems({}, sightings);

  test('gives the same bytes in any order, in any grouping and with repeats', () => {
    const cases = fc
      .array(sighting, { maxLength: 8 })
      .chain((all) =>
        fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length }), fc.nat(all.length)),
      );
    fc.assert(
      fc.property(cases, ([all, shuffled, cut]) => {
        const expected = JSON.stringify(merged(all));
        expect(JSON.stringify(merged([...shuffled, ...all]))).toBe(expected);
        expect(
          JSON.stringify(
            mergeItems(merged(shuffled.slice(0, cut)), Object.entries(merged(shuffled.slice(cut)))),
          ),
        ).toBe(expected);
      }),
      { seed: 5, numRuns: 500 },
    );
  });

  test("keeps the first time, the latest values, fields seen earlier and the index's own place", async () => {
    const path = `${SHOP}/cart/items/teas.items.json`;
    const old = {
      title: 'Tea',
      url: 'https://www.shop.test/tea',
      price: 3,
      first_seen_at: '2026-01-01T00:00:00Z',
      last_seen_at: '2026-02-01T00:00:00Z',
    };
    const { workspace } = await workspaceOf({
      [path]: { type: 'item_index', note: 'kept', items: { [`product:${old.url}`]: old } },
    });
    await remember(workspace, { kind: 'items', surface: 'Teas', items: [tea] }, URL, NOON);
    expect(readJson(await workspace.read(path))).toEqual({
      type: 'item_index',
      note: 'kept',
      items: {
        [`product:${old.url}`]: {
          ...old,
          title: 'Thé',
          last_seen_at: NOON.toISOString(),
          field_seen_at: { price: old.last_seen_at },
        },
      },
    });
  });

  test('leaves an index that it cannot read as it is', async () => {
    const { workspace } = await workspaceOf({ [`${SHOP}/items/site.items.json`]: '{ <<<<' });
    await expect(remember(workspace, { kind: 'items', items: [tea] }, URL)).rejects.toMatchObject({
      code: 'invalid_record',
    });
    expect(decodeText(await workspace.read(`${SHOP}/items/site.items.json`))).toBe('{ <<<<');
  });
});

describe('observations', () => {
  const memo = { kind: 'observation', surface: 'cart', items: [tea] };

  test("go to the day's file in the private scope, and none is lost when they come at once", async () => {
    const { workspace } = await workspaceOf({ 'scopes/public/sites/Shop.test/actions.json': mapOf([]) });
    const results = await Promise.all(
      [NOON, LATER].map((now) => remember(workspace, memo, `${URL}?access_token=abc123abc123abc123`, now)),
    );
    const path = 'scopes/private/sites/Shop.test/observations/2026-06-07T120000Z.jsonl';
    expect(results).toEqual([
      { path, status: 'saved' },
      { path, status: 'saved' },
    ]);
    expect(readLines((await workspace.file(path)).text).map(({ value }) => value)).toEqual(
      [NOON, LATER].map((now) => ({
        type: 'observation',
        observed_at: now.toISOString(),
        site: 'shop.test',
        surface: 'cart',
        source_url: URL,
        items: [tea],
      })),
    );
  });

  test.each([
    ['no final newline', Buffer.from('{"a":"é"}')],
    ['a mark and CRLF', Buffer.from('\ufeff{"a":"é"}\r\n\r\n')],
    ['UTF-16', Buffer.from('\ufeff{"a":"é"}\r\n', 'utf16le')],
    ['Windows-1252', Buffer.from('{"a":"é"}\n', 'latin1')],
  ])('are appended to a file with %s', async (_name, before) => {
    const path = `${SHOP}/observations/2026-06-07T090000Z.jsonl`;
    const { workspace } = await workspaceOf({ [path]: before });
    await remember(workspace, memo, URL, NOON);
    const after = await workspace.read(path);
    expect(Buffer.from(after.subarray(0, before.length))).toEqual(before);
    expect(readLines(decodeText(after)).map(({ value }) => value)).toMatchObject([
      { a: 'é' },
      { items: [tea] },
    ]);
  });
});

test('a later conversation recalls context, lessons, items and observations of that site alone', async () => {
  const site = await siteOf({
    [`${SHOP}/context/guide.md`]: 'Coupons go in the cart.',
    'scopes/private/sites/bank.test/context/a.md': 'Coupons of the bank.',
  });
  const run = (text) => ({ kind: 'run', actions_taken: [{ action: 'add', result: 'ok' }], lessons: [text] });
  for (const memo of [
    run('Coupons expire.'),
    run('Search is slow.'),
    { kind: 'items', items: [tea] },
    { kind: 'observation', items: [{ price: 3 }] },
  ]) {
    await remember(site.workspace, memo, URL, NOON);
  }
  expect((await site.run({ mode: 'list' })).actions).toMatchObject([{ name: 'site.recall' }]);
  expect(await site.call('site.recall')).toMatchObject({
    lessons: [{ text: 'Search is slow.' }, { text: 'Coupons expire.' }],
    items: [{ title: 'Thé', url: 'https://www.shop.test/tea' }],
    observations: [{ item: { price: 3 } }],
  });
  expect(await site.call('site.recall', { query: 'coupon' })).toEqual({
    ok: true,
    context: [{ file: 'guide.md', text: 'Coupons go in the cart.' }],
    lessons: [{ type: 'note', text: 'Coupons expire.' }],
    items: [],
    observations: [],
  });
});

describe('the policy', () => {
  const file = (path, rest = {}) => ({ kind: 'file', path, content: JSON.stringify(mapOf([])), ...rest });

  test.each([
    [file('reports/a.md'), 'saved'],
    [file('overlays/radar/data.json'), 'saved'],
    [file('actions.json'), 'waiting_for_review'],
    [file('reports/actions.json'), 'waiting_for_review'],
    [file('overlays/schemas/a.json'), 'waiting_for_review'],
    [file('context/a.md'), 'waiting_for_review'],
    [file('reports/a.md', { scope: 'public' }), 'waiting_for_review'],
    [{ kind: 'observation', items: [tea], scope: 'shared:team' }, 'waiting_for_review'],
  ])('%j is %s', async (memo, status) => {
    const { workspace } = await workspaceOf(empty);
    const result = await remember(workspace, memo, URL);
    expect(result.status).toBe(status);
    expect((await workspace.read(result.path)) !== undefined).toBe(status === 'saved');
  });

  test("a path cannot leave the site's folder", async () => {
    const { workspace } = await workspaceOf(empty);
    await expect(
      remember(workspace, file('reports/../../bank.test/reports/a.md'), URL),
    ).rejects.toMatchObject({ code: 'invalid_path' });
  });

  test("proposed actions add up, keep the author's text, and must be valid", async () => {
    const before = '{\r\n\t"protocol":   "actions.json",\r\n\t"tools": []\r\n}\r\n';
    const { workspace } = await workspaceOf({ [`${SHOP}/actions.json`]: before });
    for (const action of [staticAction('a', 1), staticAction('b', 1), staticAction('a', 2)])
      await remember(workspace, { kind: 'action', action }, URL);
    const broken = workflowAction('c', [{ id: 'x', primitive: 'pointer.smash' }]);
    await expect(remember(workspace, { kind: 'action', action: broken }, URL)).rejects.toThrow(
      /not a primitive/,
    );
    const [{ after }] = await workspace.use(proposals);
    expect(readJson(after).tools).toEqual([staticAction('a', 2), staticAction('b', 1)]);
    expect(decodeText(after)).toContain('\t"protocol":   "actions.json",\r\n');
  });

  test.each([
    [{ user: 'ada', newPassword: 'correct horse' }, 'a password'],
    [{ label: 'Password', value: 'correct horse' }, 'a password'],
    ['The password is hunter22', 'a password'],
    ['postgres://ada:hunter@db.test/x', 'a password'],
    ['Cookie: sid=abc', 'a cookie'],
    [{ cookies: [{ name: 'a', value: 'b' }] }, 'a cookie'],
    [{ access_token: 'abc' }, 'a token'],
    [`key ghp_${'a1'.repeat(18)}`, 'a token'],
    ['https://shop.test/?api_key=abcdef1234567890', 'a token'],
    [{ sessionStorage: { cart: '1' } }, 'session storage'],
    ['Paid with 4242 4242 4242 4242.', 'payment data'],
    [{ cvv: 123 }, 'payment data'],
    ['-----BEGIN OPENSSH PRIVATE KEY-----', 'a private key'],
  ])('%j is refused as %s, and nothing is stored', async (secret, kind) => {
    const { workspace } = await workspaceOf(empty);
    const content = typeof secret === 'string' ? secret : JSON.stringify(secret);
    for (const memo of [
      { kind: 'observation', items: [{ note: secret }] },
      file('reports/a.json', { content }),
    ]) {
      await expect(remember(workspace, memo, URL)).rejects.toMatchObject({
        code: 'secret_refused',
        message: expect.stringContaining(kind),
      });
    }
    expect(await workspace.paths(URL)).toEqual([]);
  });

  test.each([
    'The password is required, and the cookie banner hides the button.',
    { title: 'Chocolate cookie recipe', url: 'https://shop.test/orders/4242424242424242' },
    { title: 'The Secret: a review', tokens: 1200, isbn: '9780141036144' },
    'https://shop.test/sk-learn-for-beginners-and-experts',
    { properties: { password: { type: 'string' } }, args: { token: '{% input.token %}' } },
    '<label>Password: <input type="password"></label>',
  ])('%j is no secret', (value) => {
    expect(() => assertNoSecrets(value)).not.toThrow();
  });

  test.each([
    [{ items: [{ from: 'Ada', body: 'See you at six' }] }, URL, true],
    [{ items: [tea] }, 'https://mail.example.test/u/0', true],
    [{ items: [tea] }, 'https://social.test/messaging/thread/1', true],
    [{ items: [tea, { from: 'Oslo', to: 'Rome' }] }, URL, false],
  ])('%j at %s may be personal: %s', (record, url, expected) => {
    expect(mayBePersonal(record, url)).toBe(expected);
  });
});

test('items are recalled latest first, whatever zone their times are in', async () => {
  const items = {
    a: { last_seen_at: '2026-06-07T15:00:00+05:30' },
    b: { last_seen_at: '2026-06-07T14:00:00Z' },
  };
  const site = await siteOf({ [`${SHOP}/items/a.items.json`]: { items } });
  expect((await site.call('site.recall')).items).toMatchObject([items.b, items.a]);
});
