import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isCardNumber, secretKind } from '../../base/secrets/fields.ts';
import { splitSelector } from '../selectors.ts';

test('a selector list is split at its own commas only', () => {
  const quoted = fc
    .string({ unit: fc.constantFrom('a', ',', '"', "'", '\\', ']', ')', '(') })
    .map((text) => `[title=${JSON.stringify(text)}]`);
  const part = fc.array(fc.oneof(quoted, fc.constantFrom('a', ':is(b, i)', '.x\\,y')), { minLength: 1 });
  fc.assert(
    fc.property(fc.array(part.map((pieces) => pieces.join(''))), (parts) => {
      expect(splitSelector(parts.join(' , '))).toEqual(parts);
    }),
    { seed: 1 },
  );
});

test('exactly one last digit makes a card number, however it is spaced', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[2-6]\d{12,17}$/), fc.constantFrom('', ' ', '-'), (start, gap) => {
      const cards = [...'0123456789'].filter((last) =>
        isCardNumber((start + last).replace(/\d{4}/g, `$&${gap}`)),
      );
      expect(cards).toHaveLength(1);
    }),
    { seed: 1 },
  );
});

test.each([
  [48, 'password'],
  [49, undefined],
])('a label of %i characters that mentions a password marks %s', (length, kind) => {
  const labels = ['Password '.padEnd(length, 'x')];
  expect(secretKind({ attribute: () => null, labels, value: '' })).toBe(kind);
});
