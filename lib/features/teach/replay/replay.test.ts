import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { fails, SHOP, siteOf } from '../../../../tests/support/site.ts';
import { decodeText } from '../../../base/text-file.ts';
import { callAction } from '../../site-maps/actions/call.ts';
import { Findings } from '../../site-maps/map/findings.ts';
import { parseMap } from '../../site-maps/map/parse.ts';
import { readJson } from '../../workspace/files/text.ts';
import { compile } from '../lesson/compile.ts';
import { withTaught } from '../lesson/map-file.ts';
import * as taught from './replay.ts';
import { confirm } from './replay.ts';

const BUY = { role: 'button', tag: 'button', name: 'Buy' };
const click = (more = {}, step = {}) => ({ gesture: { kind: 'click', target: BUY, ...more }, ...step });
const mapOf = (steps, check = { kind: 'address', text: '/' }) =>
  withTaught(undefined, compile({ name: 'act', description: '', steps, check }));

async function finished(run: Promise<unknown>) {
  let done = false;
  const result = run.finally(() => (done = true));
  while (!done) await vi.advanceTimersByTimeAsync(50);
  return result;
}

/** Runs the steps as a stored action, on a page whose primitives are the functions given. */
async function replay(steps, primitives = {}) {
  const site = await siteOf({ [`${SHOP}/actions.json`]: mapOf(steps) }, primitives);
  const result = await finished(site.call('act'));
  return { ...result, count: (name) => site.calls.filter(([each]) => each === name).length };
}

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] }));
afterEach(() => void vi.useRealTimers());

test('100 clicks run as 200 steps', async () => {
  const clicks = Array.from({ length: 100 }, () => click());
  const { ok, count } = await replay(clicks);
  expect([ok, count('pointer.click')]).toEqual([true, 100]);
  expect(JSON.parse(decodeText(mapOf(clicks))).tools[0].workflow.steps).toHaveLength(200);
});

test.each([
  [8000, 1],
  [8001, 0],
])('a target that takes %i ms to come is clicked %i times', async (ms, clicks) => {
  let comesAt: number;
  const { error, count } = await replay([click()], {
    'locator.wait_for': ({ timeout_ms }) => {
      comesAt ??= Date.now() + ms;
      vi.setSystemTime(Math.min(comesAt, Date.now() + timeout_ms));
    },
    'locator.element_info': () => (Date.now() >= comesAt ? {} : fails('target_not_found')),
  });
  expect([count('pointer.click'), error?.cause.code]).toEqual([
    clicks,
    clicks ? undefined : 'target_not_found',
  ]);
});

test.each([
  [8000, 'confirmed'],
  [9000, 'state_postcondition_failed'],
])('a postcondition, checked each second, that comes true after %i ms is %s', async (ms, outcome) => {
  const [action] = parseMap(readJson(mapOf([click()])), new Findings()).actions;
  const trueAt = Date.now() + ms;
  const verify = async () => (Date.now() >= trueAt ? 'confirmed' : fails('state_postcondition_failed'));
  const confirmed = confirm(action, {}, verify).then(({ projection }) => projection);
  expect(await finished(confirmed.catch(({ code }) => code))).toBe(outcome);
});

test.each([
  [true, true, 0],
  [true, false, 1],
  [false, false, 0],
  [false, true, 1],
  [false, undefined, 1],
])('a checkbox that should be %s and is %s gets %i clicks', async (wanted, checked, clicks) => {
  const { count } = await replay([click({ checked: wanted })], {
    'locator.element_info': () => ({ checked }),
  });
  expect(count('pointer.click')).toBe(clicks);
});

describe('a list', () => {
  const fields = [{ name: 'n', selector: 'b', sample: '', place: { tag: 'b', at: 0, of: 1 } }];
  const list = { item: 'li', shape: { tag: 'li', alone: true }, fields, count: 2, scroll_by: 500 };

  async function read({ pages = 1, screens = 1, each = 1 }) {
    let [page, screen] = [1, 1];
    const items = () => Array.from({ length: each }, (_, at) => ({ n: `${page} ${screen} ${at}` }));
    const { value } = await replay(
      [{ gesture: { kind: 'collect', list, next: pages > 1 ? BUY : undefined } }],
      {
        'browser.extract_elements': () => ({ items: items() }),
        'viewport.scroll': ({ delta_y }) => {
          const from = screen;
          screen = delta_y < 0 ? 1 : Math.min(screen + 1, screens);
          return { moved: screen !== from };
        },
        'locator.wait_for': () => (page < pages ? {} : fails('timeout')),
        'pointer.click': () => page++,
      },
    );
    return [value.item_count, value.incomplete];
  }

  test.each([
    [{ each: 5000 }, 5000, undefined],
    [{ each: 5001 }, 5000, 'Only the first 5000 items are read.'],
    [{ pages: 20 }, 20, undefined],
    [{ pages: 21 }, 20, 'Only the first 20 pages are read.'],
    [{ screens: 400 }, 400, undefined],
    [{ screens: 401 }, 400, 'Only the first 400 screens are read.'],
  ])('of %j gives %i items', async (size, count, incomplete) => {
    expect(await read(size)).toEqual([count, incomplete]);
  });
});

describe('in the widget', () => {
  async function inWidget(steps) {
    const map = parseMap(readJson(mapOf(steps, { kind: 'shows', text: 'Saved' })), new Findings());
    const call = vi.fn(async () => ({ url: 'https://shop.test/cart' }));
    const page = {
      extract: () => Promise.reject(new Error('The page is gone.')),
      endsAtPageLoad: true,
      signal: new AbortController().signal,
      call,
    };
    const result = await callAction(map.actions[0], map, {}, page, taught).catch(({ message }) => message);
    return { result, clicks: call.mock.calls.filter(([name]) => name === 'pointer.click').length };
  }
  const open = (path) => ({ gesture: { kind: 'open', url: `https://shop.test${path}` } });

  test.each([
    ['goes on after a page load', [click({}, { loads: true }), click()], /Nothing was done/],
    ['goes to another address', [click(), open('/pay'), click()], /Nothing was done/],
    ['begins on another page', [open('/pay'), click()], /needs the page \/pay/],
  ])('an action that %s is refused before any click', async (_, steps, message) => {
    expect(await inWidget(steps)).toEqual({ result: expect.stringMatching(message), clicks: 0 });
  });

  test('one that ends in a page load runs, and is not called done unchecked', async () => {
    const { result, clicks } = await inWidget([open('/cart'), click({}, { loads: true })]);
    expect([result, clicks]).toEqual([expect.stringContaining('not confirmed'), 1]);
  });
});
