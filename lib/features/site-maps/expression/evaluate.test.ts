import { afterEach, describe, expect, test, vi } from 'vitest';
import { checkExpression, evaluate } from './evaluate.ts';
import { fillSlots } from './slots.ts';

afterEach(() => vi.restoreAllMocks());

/** Makes the time limit arrive a hundred times sooner. */
function hurry() {
  const start = performance.now();
  vi.spyOn(Date, 'now').mockImplementation(() => (performance.now() - start) * 100);
}

test.each([
  ['$map(rows, function($r) { $r.n * 2 })', [2, 4]],
  ['( $a := [1..3]; $sum($a) )', 6],
  ['`odd name`', 'x'],
  ['rows[n = $$.wanted].n', 2],
  ['$append([], rows[0].n)', [1]],
  ['$distinct([{"a":1,"b":2}, {"b":2,"a":1}, 1, "1", 1])', [{ a: 1, b: 2 }, 1, '1']],
  ['$distinct(rows.(1))', 1],
  ['$match("<b>a</b><b>c</b>", /<b>((?:(?!<\\/b>).)*)/).groups', ['a', 'c']],
  ['$replace("A  b", /\\s+/, "-")', 'A-b'],
  ['missing = null or missing != null', false],
  ['{"f": function() { 1 }, "g": $sum}', {}],
])('evaluates %s', async (source, expected) => {
  const root = { rows: [{ n: 1 }, { n: 2 }], wanted: 2, 'odd name': 'x' };
  expect(await evaluate(source, root, 1000)).toEqual(expected);
});

test.each([
  '$eval("1")',
  '($e := $eval; $e("1"))',
  '"1" ~> $eval',
  '$eval(?)("1")',
  '$map(["1"], $eval)',
  '[$now][0]()',
  '$random()',
  '$millis()',
])('refuses %s, both before and while running', async (source) => {
  const refusal = expect.objectContaining({ code: 'disallowed_expression_function' });
  expect(() => checkExpression(source)).toThrow(refusal);
  await expect(evaluate(source, {}, 1000)).rejects.toEqual(refusal);
});

test('allows those names as text and as variables of its own', () => {
  expect(() => checkExpression('($now := "$eval(1)"; function($random) { $random & $now })')).not.toThrow();
});

describe('limits', () => {
  test.each([
    ['a loop', '($f := function($n) { $f($n + 1) }; $f(0))', /timeout/],
    ['a regex that backtracks', `$contains("${'a'.repeat(60)}!", /^(a+)+$/)`, /takes too long/],
  ])('time ends %s', async (_name, source, message) => {
    hurry();
    await expect(evaluate(source, {}, 1000)).rejects.toThrow(message);
  });

  test.each([
    ['recursion', '($f := function($n) { 1 + $f($n + 1) }; $f(0))', /Stack overflow/],
    ['a huge range', '$count([1..9000000])', /sequence length/],
    ['a doubled string', '$reduce([1..60], function($a, $i) { $a & $a }, "x")', /too large/],
    [
      'a doubled object',
      '$string($reduce([1..60], function($a, $i) { {"a": $a, "b": $a} }, 1))',
      /too large/,
    ],
    ['a long result', '$pad("", 2000)', /above the limit of 1000/],
  ])('size ends %s', async (_name, source, message) => {
    vi.spyOn(Date, 'now').mockReturnValue(0);
    await expect(evaluate(source, {}, 1000)).rejects.toThrow(message);
  });
});

describe('slots', () => {
  test('fill at any depth, keep their type and leave out what is missing', async () => {
    const template = { a: [{ n: '{% n %}' }, '{% none %}'], gone: '{% none %}', plain: '100%' };
    expect(await fillSlots(template, { n: 1 })).toStrictEqual({ a: [{ n: 1 }, null], plain: '100%' });
  });

  test('never evaluate what a slot yields', async () => {
    expect(await fillSlots('{% text %}', { text: '{% 1 + 1 %}' })).toBe('{% 1 + 1 %}');
  });

  test('must be the whole string', async () => {
    await expect(fillSlots('Hi {% name %}', {})).rejects.toMatchObject({
      code: 'partial_expression_unsupported',
    });
  });
});
