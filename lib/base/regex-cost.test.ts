import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boundedMatcher } from './regex-cost.ts';

const { pattern } = fc.letrec((tie) => ({
  atom: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom('a', 'b', 'A', '.', '[ab]', '[^a]', '\\s', '\\w', '😀', '\\1'),
    fc.tuple(fc.constantFrom('(', '(?:'), tie('pattern')).map(([open, body]) => `${open}${body})`),
  ),
  term: fc.oneof(
    { maxDepth: 3 },
    {
      weight: 6,
      arbitrary: fc
        .tuple(tie('atom'), fc.constantFrom('', '', '*', '+', '?', '*?', '+?', '{2}', '{1,2}'))
        .map((parts) => parts.join('')),
    },
    fc.constantFrom('^', '$', '\\b', '\\B'),
    fc
      .tuple(fc.constantFrom('(?=', '(?!', '(?<=', '(?<!'), tie('pattern'))
      .map(([open, body]) => `${open}${body})`),
  ),
  pattern: fc
    .array(fc.array(tie('term'), { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 2 })
    .map((alternatives) => alternatives.map((terms) => terms.join('')).join('|')),
}));

test('finds a match exactly when the native engine does', () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom('a', 'b', 'A', ' ', '\n'), maxLength: 6 }), {
    minLength: 4,
  });
  fc.assert(
    fc.property(pattern, fc.constantFrom('', 'i', 'm', 'u'), texts, (source, flags, subjects) => {
      const regex = new RegExp(`(a)?(?:${source})`, flags);
      const matcher = boundedMatcher(regex);
      for (const text of subjects) expect(matcher(text, 0, Infinity)).toBe(regex.test(text));
    }),
    { seed: 7, numRuns: 200 },
  );
});

test('counts an astral character as one only under the u flag', () => {
  expect(boundedMatcher(/^.(?<=😀)$/u)('😀', 0, Infinity)).toBe(true);
  expect(boundedMatcher(/^.$/)('😀', 0, Infinity)).toBe(false);
});

test.each([/(a+)+$/, /(?=(a|aa)+$)/, /^(a*)*\1b/, /(){999999999}b/])(
  'gives up on %s at the deadline',
  (regex) => {
    expect(() => boundedMatcher(regex)(`${'a'.repeat(80)}!`, 0, Date.now() + 20)).toThrow(/takes too long/);
  },
);
