import { afterEach, expect, test, vi } from 'vitest';
import { fakeClock } from '../../../tests/support/clock.ts';
import { nested, testLimits, times } from '../../../tests/support/limits.ts';
import {
  mapOf,
  SHOP,
  siteOf,
  staticAction,
  toBytes,
  workflowAction,
  workspaceOf,
} from '../../../tests/support/site.ts';
import { sleep } from '../../base/async.ts';
import { attempt } from '../../base/failure.ts';
import { jsonBytes } from '../../base/json.ts';
import { violations } from '../../base/json-schema.ts';
import { readDeclaredFile } from '../site-maps/actions/files.ts';
import { givenMap } from '../site-maps/actions/given-map.ts';
import { evaluate } from '../site-maps/expression/evaluate.ts';
import { assertSafePath } from '../site-maps/map/paths.ts';
import { siteTool } from '../site-maps/tools/site-tool.ts';
import { assertWithinLimits } from './files/folder.ts';
import { proposals, propose } from './files/review.ts';
import { assertStorable } from './memory/remember.ts';

afterEach(() => vi.restoreAllMocks());

const MB = 2 ** 20;
const MAP = `${SHOP}/actions.json`;
/** Text that takes `bytes` as JSON. */
const jsonText = (bytes) => 'x'.repeat(bytes - 2);
const info = (id, rest) => ({ id, primitive: 'page.info', ...rest });
const calling = (action) => ({ id: 'a', primitive: 'actions.site', args: { mode: 'call', action } });

function orThrow(result) {
  if (result.error) throw new Error(JSON.stringify(result.error));
}

async function load(files) {
  const [problem] = (await workspaceOf(files)).report.problems;
  if (problem) throw new Error(problem.message);
}

const loadStep = (rest) => load({ [MAP]: mapOf([workflowAction('go', [info('a', rest)])]) });

async function run(steps, { output = 'done', input = {}, others = [] } = {}) {
  const site = await siteOf({ [MAP]: mapOf([workflowAction('go', steps, output), ...others]) });
  orThrow(await site.call('go', input));
}

async function readState(mode, bytes, expression = 'state') {
  const snapshot = { version: 1, source: 'dom', extract: [], projection: { expression: 'records.text' } };
  const state_projections = [{ name: 'page', snapshot, summaries: [{ name: 'agent_context', expression }] }];
  const site = await siteOf({ [MAP]: mapOf([], { state_projections }) });
  site.tab.records = { text: jsonText(bytes) };
  orThrow(await site.run({ mode }));
}

/** From its second look at the clock on, the work seems to have taken `ms`. */
function after(ms, work, looksAtStart = 1) {
  let looks = 0;
  vi.spyOn(Date, 'now').mockImplementation(() => (++looks > looksAtStart ? ms : 0));
  return work();
}

const sizes = (list) => assertWithinLimits(list.map((size) => ({ path: 'a', size })));
const memoOf = (bytes) => {
  const memo = { kind: 'run', lessons: [''] };
  return { ...memo, lessons: [' '.repeat(bytes - jsonBytes(memo))] };
};

testLimits([
  ['steps', 200, (n) => run(times(n, (i) => info(`s${i}`))), /limit of 200/],
  ['items of a step', 50, (n) => loadStep({ for_each: [], max_items: n }), /limit of 50/],
  ['attempts of a step', 50, (n) => loadStep({ retry_until: true, max_attempts: n }), /limit of 50/],
  ['ms of delay after a step', 60_000, (n) => loadStep({ settle_after: { delay_ms: n } }), /limit of 60000/],
  [
    'primitives in a call',
    2000,
    (n) =>
      run(
        times(Math.ceil(n / 50), (i) =>
          info(`s${i}`, { for_each: times(Math.min(50, n - i * 50), Number), max_items: 50 }),
        ),
      ),
    /2000 calls at most/,
  ],
  [
    'actions within an action',
    4,
    (n) =>
      run([calling('a1')], {
        others: times(n, (i) => workflowAction(`a${i + 1}`, i + 1 < n ? [calling(`a${i + 2}`)] : [])),
      }),
    /4 deep at most/,
  ],
  ['levels of arguments', 32, (n) => run([], { input: { a: nested(n - 1) } }), /more than 32 levels/],
  [
    'levels of a map',
    100,
    (n) => load({ [MAP]: mapOf([], { notes: nested(n - 1) }) }),
    /limit of 100 levels/,
  ],
  [
    'bytes of a slot',
    16_000,
    (n) => run([info('a', { args: { a: '{% input.text %}' } })], { input: { text: jsonText(n) } }),
    /limit of 16000/,
  ],
  ['bytes of output', 32_000, (n) => run([], { output: jsonText(n) }), /limit of 32000/],
  ['bytes of a state that is read', 48_000, (n) => readState('state_read', n), /limit of 48000/],
  ['bytes of a summary', 12_000, (n) => readState('state_summary', n), /limit of 12000/],
  [
    'bytes of a state that is summarized',
    1_000_000,
    (n) => readState('state_summary', n, '1'),
    /limit of 1000000/,
  ],
  ['ms of an expression', 3000, (n) => after(n, () => evaluate('1 + 1', {}, 9), 2), /timeout after 3000/],
  [
    'depth of an expression',
    20_000,
    (n) => after(0, () => evaluate(`$count($keys({${times(n - 3, (i) => `"${i}": 1`)}}))`, {}, 9)),
    /Stack overflow/,
  ],
  [
    'items of a sequence',
    100_000,
    (n) => after(0, () => evaluate(`$exists([1..${n}])`, {}, 9)),
    /maximum sequence length/,
  ],
  [
    'characters of a value',
    32_000_000,
    (n) => after(0, () => evaluate('$exists($)', 'x'.repeat(n), 9)),
    /too large/,
  ],
  [
    'ms of checking a schema',
    2000,
    (n) => after(n, () => violations({ $ref: '#/$defs/a', $defs: { a: {} } }, 1)),
    /too long/,
  ],

  ['files of a folder', 50_000, (n) => sizes(times(n, () => 1)), /limit of 50000 files/],
  ['bytes of a file', 16 * MB, (n) => sizes([n]), /limit of 16 MB/],
  [
    'bytes of a folder',
    256 * MB,
    (n) => sizes([...times(16, () => 16 * MB), n - 256 * MB]),
    /limit of 256 MB/,
  ],
  ['characters of a path', 1024, (n) => assertSafePath('a'.repeat(n)), /limit of 1024/],
  ['levels of a record', 100, (n) => load({ [`${SHOP}/runs/a.json`]: nested(n) }), /limit of 100 levels/],
  ['bytes of a note', 1_000_000, (n) => assertStorable(memoOf(n)), /1000000 bytes/],
  ['levels of a note', 32, (n) => assertStorable({ kind: 'action', action: nested(n - 1) }), /32 levels/],
]);

test('50 changes wait for review, and the next is refused without losing one', async () => {
  const { workspace } = await workspaceOf({ [MAP]: mapOf([]) });
  await workspace.use(async (files) => {
    const add = (i) => propose(files, `${SHOP}/${i}`, toBytes('a'));
    for (let i = 0; i < 50; i++) await add(i);
    await expect(add(50)).rejects.toThrow(/50 changes already wait/);
    await add(0);
    expect(await proposals(files)).toHaveLength(50);
  });
});

test('a list is given in full up to 12,000 bytes', async () => {
  const list = async (length) =>
    (await siteOf({ [MAP]: mapOf([staticAction('a', 1, { description: 'x'.repeat(length) })]) })).run({
      mode: 'list',
    });
  const room = 12_000 - jsonBytes(await list(0));
  expect(jsonBytes(await list(room))).toBe(12_000);
  expect((await list(room + 1)).note).toMatch(/short form/);
});

test.each([
  [64_000, false],
  [64_001, true],
])('of a declared file of %d bytes, 64,000 are read', async (length, truncated) => {
  const { workspace } = await workspaceOf({
    [MAP]: mapOf([], { x_actions: { files: [{ id: 'a', path: 'a.md' }] } }),
    [`${SHOP}/a.md`]: 'x'.repeat(length),
  });
  const file = await readDeclaredFile(workspace, await workspace.maps('https://shop.test/'), { id: 'a' });
  expect([file.text.length, file.truncated]).toEqual([64_000, truncated]);
});

test.each([
  [200, [{ text: 'oldest' }]],
  [201, []],
])('among %d runs, recall searches the latest 200', async (count, lessons) => {
  const runs = times(count, (i) => [`${SHOP}/runs/${1000 + i}.json`, { lessons: [i ? 'later' : 'oldest'] }]);
  const site = await siteOf(Object.fromEntries(runs));
  expect((await site.call('site.recall', { query: 'oldest' })).lessons).toEqual(lessons);
});

test.each([100, 101])('of %d faults in a file, 100 are reported', async (count) => {
  const { report } = await workspaceOf({ [MAP]: mapOf(times(count, () => ({}))) });
  expect(report.problems).toHaveLength(100);
});

test.each([
  [undefined, 8000],
  [30_000, 30_000],
  [30_001, 30_000],
])('a step that asks to settle for %s ms waits up to %d', async (timeout_ms, waited) => {
  const site = await siteOf({
    [MAP]: mapOf([workflowAction('go', [info('a', { settle_after: { locator: {}, timeout_ms } })])]),
  });
  await site.call('go');
  expect(site.calls.at(-1)).toMatchObject(['locator.wait_for', { timeout_ms: waited }]);
});

test('a call asks the executor for 10 minutes', () => {
  expect(siteTool.timeoutMs).toBe(600_000);
});

test.each([
  [14_999, { value: [{ map: { actions: [{ name: 'a' }] } }] }],
  [15_000, { failure: { code: 'invalid_map' } }],
])('a map has 15 s to be fetched, and comes after %d ms', async (ms, outcome) => {
  const pass = fakeClock();
  vi.spyOn(globalThis, 'fetch').mockImplementation(async (_, { signal }) => {
    await Promise.all([sleep(ms, signal), pass(ms)]);
    return Response.json(mapOf([staticAction('a', 1)]));
  });
  expect(await attempt(givenMap('actions.json', 'https://shop.test/', () => {}).maps)).toMatchObject(outcome);
});
