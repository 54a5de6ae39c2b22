import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mapOf, SHOP, siteOf, workflowAction } from '../../../../tests/support/site.ts';
import { urlMatches } from '../map/match.ts';
import { diffJson } from './diff.ts';

const verify = (expression, rest = {}) => ({ verify: { language: 'jsonata', expression }, ...rest });

async function cart(primitives?) {
  const projection = {
    name: 'cart',
    scope: { url_matches: 'https://*SHOP.test/cart*' },
    snapshot: {
      version: 1,
      source: 'dom',
      extract: [],
      projection: { language: 'jsonata', expression: '{"lines": records.lines}' },
      output_schema: { type: 'object', properties: { lines: { type: ['array', 'null'], maxItems: 0 } } },
    },
    summaries: [
      { name: 'agent_context', max_bytes: 20, expression: '{% $count(state.lines) %}' },
      { name: 'page', input_schema: { required: ['at'] }, expression: 'state.lines[$$.input.at].title' },
    ],
    postconditions: {
      add: verify('{% $exists(state.lines[title = $$.input.title]) %}', {
        failure_message: 'It is not in the cart.',
      }),
      lost: verify('true', { projection: 'nowhere' }),
      prose: 'The cart grows.',
    },
    markers: [
      {
        id: 'pay',
        type: 'pointer',
        recipe: [{ primitive: 'locator.element_info', args: { locator: { text: 'Pay' } } }],
      },
    ],
  };
  const tools = ['add', 'lost', 'prose'].map((name) => workflowAction(name, [], 'ran'));
  tools.push(workflowAction('point', [{ id: 'go', primitive: 'pointer.move_to', args: { marker: 'pay' } }]));
  const site = await siteOf(
    { [`${SHOP}/actions.json`]: mapOf(tools, { state_projections: [projection, { name: 'broken' }] }) },
    primitives,
  );
  site.tab.records = { lines: [{ title: 'Tea' }] };
  return site;
}

test('reads state where the scope matches, and lists only valid projections', async () => {
  const { run, tab } = await cart();
  expect((await run({ mode: 'list' })).state_projections).toMatchObject([
    { name: 'cart', summaries: ['agent_context', 'page'] },
  ]);
  expect(await run({ mode: 'state_read', projection: 'cart' })).toMatchObject({
    state: { lines: [{ title: 'Tea' }] },
  });
  expect((await run({ mode: 'state_read', max_bytes: 5 })).error).toMatchObject({
    code: 'state_payload_too_large',
    available_summaries: ['agent_context', 'page'],
  });
  tab.records = { lines: 'none' };
  expect((await run({ mode: 'state_read' })).error.code).toBe('state_schema_validation_failed');
  tab.url = 'https://shop.test/help';
  expect((await run({ mode: 'state_read', projection_name: 'cart' })).error.code).toBe(
    'state_projection_not_found',
  );
});

test('summaries take the arguments as input, and work on a state too large to read', async () => {
  const { run, tab } = await cart();
  tab.records = { lines: Array.from({ length: 3000 }, (_, i) => ({ title: `Tea number ${i}` })) };
  expect((await run({ mode: 'state_read' })).error.code).toBe('state_payload_too_large');
  expect((await run({ mode: 'state_summary' })).summary).toBe(3000);
  expect((await run({ mode: 'state_summary', summary_name: 'page', arguments: { at: 7 } })).summary).toBe(
    'Tea number 7',
  );
  expect((await run({ mode: 'state_summary', summary_name: 'page' })).error.code).toBe('invalid_input');
  expect((await run({ mode: 'state_summary', summary_name: 'x' })).error.code).toBe(
    'state_summary_not_found',
  );
});

test('a diff compares with the last read or diff', async () => {
  const { run, tab } = await cart();
  const first = await run({ mode: 'state_diff' });
  expect(first).toMatchObject({ baseline: 'initialized', patches: [] });
  tab.records = { lines: [{ title: 'Milk' }, { title: 'Jam' }] };
  await run({ mode: 'state_summary' });
  expect((await run({ mode: 'state_diff', max_bytes: 10 })).error.code).toBe('state_payload_too_large');
  const second = await run({ mode: 'state_diff' });
  expect(second.state_hash).not.toBe(first.state_hash);
  expect(second).toMatchObject({
    baseline: 'previous_snapshot',
    previous_state_hash: first.state_hash,
    semantic_deltas: [
      { type: 'field_replaced', path: '/lines/0/title', field: 'title', value: 'Milk' },
      { type: 'entity_added', path: '/lines/1', entity: { kind: 'line', title: 'Jam' } },
    ],
  });
  tab.records = { lines: [] };
  await run({ mode: 'state_read' });
  expect((await run({ mode: 'state_diff' })).patches).toEqual([]);
});

test('patches, applied in order, give the new state', () => {
  const key = fc.constantFrom('a', 'b/c', '~', '0');
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(1, 'x', null),
      fc.array(tie('json'), { maxLength: 4 }),
      fc.dictionary(key, tie('json'), { noNullPrototype: true }),
    ),
  }));
  fc.assert(
    fc.property(json, json, (before, after) => {
      const holder = { '': structuredClone(before) };
      for (const { op, path, value } of diffJson(before, after)) {
        const keys = path.split('/').map((part) => part.replaceAll('~1', '/').replaceAll('~0', '~'));
        const last = keys.pop();
        const parent = keys.reduce((at, part) => at[part], holder);
        if (op !== 'remove') parent[last] = value;
        else if (Array.isArray(parent)) parent.splice(Number(last), 1);
        else delete parent[last];
      }
      expect(holder['']).toEqual(after);
    }),
    { seed: 3, numRuns: 500 },
  );
});

test('a postcondition confirms a workflow or fails it with its output, on any page', async () => {
  const { call, tab } = await cart();
  tab.url = 'https://shop.test/tea';
  expect((await call('add', { title: 'Tea' })).postcondition).toEqual({ ok: true, projection: 'cart' });
  expect((await call('add', { title: 'Jam' })).error).toMatchObject({
    code: 'state_postcondition_failed',
    message: expect.stringContaining('It is not in the cart.'),
    value: 'ran',
  });
  expect((await call('lost')).error.code).toBe('invalid_state_postcondition');
  expect(await call('prose')).toEqual({
    ok: true,
    primitive: 'actions.workflow',
    action: 'prose',
    value: 'ran',
  });
});

test('a read registers markers until the tab leaves the page', async () => {
  const { run, call, calls, tab } = await cart({
    'locator.element_info': () => ({ clickable_center: { x: 1, y: 2 } }),
  });
  await run({ mode: 'state_read' });
  await call('point');
  expect(calls.at(-1)).toEqual(['pointer.move', { x: 1, y: 2 }]);
  tab.url += '/2';
  expect((await call('point')).error.cause.code).toBe('marker_not_found');
});

test.each([
  ['https://a.test/*', true],
  ['*/b/*?q=1', true],
  ['https://a.test/b', false],
  ['https://a.test/b/c.q=1', false],
  ['*q=1*q=1', false],
])('the glob %s matches: %s', (glob, expected) => {
  expect(urlMatches('https://A.test/b/c?q=1', glob)).toBe(expected);
});
