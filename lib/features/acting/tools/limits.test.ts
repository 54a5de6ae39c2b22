import { expect, test } from 'vitest';
import { testLimits, times } from '../../../../tests/support/limits.ts';
import { planAlone } from '../../../../tests/support/tool-bench.ts';
import { createMemoryStore } from '../../../store/memory-store.ts';
import { ACTING_TOOLS, actingTools } from '../acting-tools.ts';
import { createDebugger } from '../debugger/debugger.ts';
import { parseArgs } from '../primitives/catalog.ts';
import { route } from './route.ts';

const tab = { id: 1, url: 'https://a.example/' };
const locator = { selector: 'p' };
const text = (length) => 'x'.repeat(length);

/** Calls tools in a conversation of its own. */
function start(driver = {}) {
  const host = { sessionStore: createMemoryStore() };
  const tools = actingTools({ features: [] }, driver);
  return async (name, args = {}) =>
    (
      await (
        await planAlone(
          tools.find((tool) => tool.name === name),
          args,
          { host },
        )
      ).run()
    ).details;
}

const write = (call, label, value) => call('transfer.write', { label, format: 'text/plain', value });

function throughFrames(depth) {
  const driver = { primitives: async (_, path) => path.length };
  return route(driver, tab, {}, async (at) =>
    at < depth ? { handoff: { path: times(at + 1, Number) } } : { done: 1 },
  );
}

/** Runs a script that is `source` long, and whose result is `result` long as Chrome sends it. */
function script(source, result = 20) {
  const debug = async () => ({ result: { value: text(result - 2) } });
  return start({ debugger: createDebugger(debug) })('debug.run_javascript', { source: text(source) });
}

testLimits([
  ['characters to type', 1_000_000, (n) => parseArgs('text.insert', { text: text(n) }), /limit of 1000000/],
  ['characters of a URL', 16_000, (n) => parseArgs('page.fetch', { url: text(n) }), /limit of 16000/],
  [
    'options to choose',
    500,
    (n) => parseArgs('select.choose', { options: times(n, String) }),
    /limit of 500/,
  ],
  [
    'fields to extract',
    50,
    (n) =>
      parseArgs('browser.extract_elements', { item_selector: 'p', fields: times(n, () => ({ name: 'a' })) }),
    /limit of 50/,
  ],
  [
    'points of a drag',
    100,
    (n) => parseArgs('pointer.drag', { from: 'a', to: 'b', points: times(n, (x) => ({ x, y: 0 })) }),
    /limit of 100/,
  ],
  ['tasks', 500, (n) => start()('task.add', { tasks: times(n, String) }), /at most 500 tasks/],
  ['characters of a task', 2000, (n) => start()('task.add', { text: text(n) }), /limit of 2000/],
  ['bytes of a buffer', 262_144, (n) => write(start(), 'a', text(n)), /at most 256 KiB/],
  ['frames of other origins, one in another', 6, throughFrames, /only 6 deep/],
  ['characters of a script', 100_000, script, /limit of 100000/],
  ["characters of a script's result", 1_000_000, (n) => script(1, n), /over 1000000/],
]);

test('16 buffers are kept, and the next is refused without losing one', async () => {
  const call = start();
  for (let i = 0; i < 16; i++) await write(call, `b${i}`, 'a');
  await expect(write(call, 'more', 'a')).rejects.toThrow(/At most 16 buffers/);
  await write(call, 'b0', 'again');
  expect(await call('transfer.clear', { scope: 'session' })).toEqual({ cleared_count: 16 });
});

test.each([
  ['page.snapshot', 'max_chars', 8000, 50_000],
  ['locator.wait_for', 'timeout_ms', 1000, 30_000],
  ['dom.observe.visible', 'max_matches', 50, 200],
  ['dom.observe.visible', 'max_payload_bytes', 16_000, 1_000_000],
  ['dom.list_sections', 'max_sections', 100, 500],
  ['dom.snapshot_text', 'max_chars', 12_000, 200_000],
  ['a11y.events.read', 'limit', 50, 200],
  ['keyboard.press', 'repeat', 1, 1000],
  ['keyboard.press_gated', 'max_presses', 200, 2000],
])('%s takes %s as %d by default, and lowers any more to %d', (name, field, fallback, ceiling) => {
  const taken = (asked) =>
    parseArgs(name, { locator, key: 'a', stop: 'count', count: 1, [field]: asked })[field];
  expect([undefined, ceiling, ceiling + 1].map(taken)).toEqual([fallback, ceiling, ceiling]);
});

test('a screenshot is JPEG at 60 within 960×960 and 180 KB, and at most 4096×4096 and 3,000 KB', async () => {
  const asked = [];
  const screenshot = async (_, options) => asked.push(options) && { viewport: {}, origins: [] };
  const call = start({ browser: { screenshot } });
  await call('browser.screenshot');
  for (const more of [0, 1])
    await call('browser.screenshot', {
      max_width: 4096 + more,
      max_height: 4096 + more,
      max_kb: 3000 + more,
    });
  const largest = { maxWidth: 4096, maxHeight: 4096, maxBytes: 3_000_000 };
  expect(asked).toMatchObject([
    { format: 'jpeg', quality: 60, maxWidth: 960, maxHeight: 960, maxBytes: 180_000 },
    largest,
    largest,
  ]);
});

test.each([5, 6])(
  'of %d frames of other origins, a snapshot joins in 5 and names the rest',
  async (count) => {
    const refs = times(count, (i) => `f${i}`);
    const run = async ({ args }) => ({
      done: {
        url: '',
        title: '',
        left_out: { above: 0, below: 0 },
        ...{ wide: '', partial: false, covered: false, goes_on: false, load: 0 },
        outline: args.ref ? 'inside' : refs.map((ref) => `[${ref}] iframe`).join('\n'),
        foreign_frames: args.ref ? [] : refs,
      },
    });
    const { outline } = await start({ primitives: async () => ({ run }) })('page.snapshot');
    expect(outline.match(/^ inside$/gm)).toHaveLength(5);
    expect(outline.match(/snapshot this ref/g) ?? []).toHaveLength(count - 5);
  },
);

test.each([
  ['browser.screenshot', 10_000],
  ['keyboard.press_gated', 180_000],
])('%s asks the executor for %d ms', (name, ms) => {
  expect(ACTING_TOOLS.find((tool) => tool.name === name).timeoutMs).toBe(ms);
});
