import { expect, test } from 'vitest';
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
