import fc from 'fast-check';
import { expect, test } from 'vitest';
import { attempt } from '../base/failure.ts';
import { parseChord } from './chord.ts';

test.each([
  ['Control+End', { key: 'End', keyCode: 35, modifiers: ['control'] }],
  ['CMD+A', { key: 'a', code: 'KeyA', modifiers: ['meta'] }],
  ['option+shift+a', { key: 'A', modifiers: ['alt', 'shift'] }],
  ['ctrl++', { key: '+', modifiers: ['control'] }],
  ['Space', { key: ' ', code: 'Space' }],
  ['down', { key: 'ArrowDown' }],
])('%s', (chord, expected) => {
  expect(parseChord(chord)).toMatchObject(expected);
});

test.each(['', 'hello', 'Hyper+a', 'constructor'])('"%s" is no key', (chord) => {
  expect(() => parseChord(chord)).toThrow(expect.objectContaining({ code: 'invalid_key' }));
});

test('any text is refused as a key, or is a chord that reads the same when written out', async () => {
  const text = fc.array(fc.constantFrom('+', '+', 'Ctrl', 'shift', 'a', 'A', 'up', 'space', ' ', '😀', 'ß'), {
    maxLength: 5,
  });
  await fc.assert(
    fc.asyncProperty(text, async (parts) => {
      const { value: chord, failure } = await attempt(() => parseChord(parts.join('')));
      if (failure) expect(failure.code).toBe('invalid_key');
      else expect(parseChord([...chord.modifiers, chord.key].join('+'))).toEqual(chord);
    }),
    { seed: 11, numRuns: 500 },
  );
});
