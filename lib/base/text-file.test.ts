import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from './text-file.ts';

const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-8 with a mark', (text) => Buffer.from(`\ufeff${text}`)],

  ['UTF-16LE with a mark', (text) => utf16(`\ufeff${text}`)],

  ['UTF-16BE with a mark', (text) => utf16(`\ufeff${text}`).swap16()],
])('any text comes back from %s', (_, encode) => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (rest) => {
      expect(decodeText(encode(`A${rest}`))).toBe(`A${rest}`);
    }),
    { seed: 1 },
  );
});

test.each([
  '{"protocol": "actions.json", "tools": []}',
  '# Notes\nThe café closes at five.',
  'name\tcity\nZoë\t東京\n',
])('UTF-16 with no mark is recognized in %j', (text) => {
  expect([decodeText(utf16(text)), decodeText(utf16(text).swap16())]).toEqual([text, text]);
});

test('bytes that are not UTF-8 are read as Windows-1252', () => {
  expect(decodeText(Uint8Array.of(0x63, 0x61, 0x66, 0xe9))).toBe('café');
});
