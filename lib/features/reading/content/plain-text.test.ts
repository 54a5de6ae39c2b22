import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fenced } from '../../../base/markdown.ts';
import { escapeLineStart, escapeText } from '../reader/blocks/markdown.ts';
import { MAX_PASSAGE_CHARS, splitText } from '../reader/split.ts';
import { plainText } from './plain-text.ts';

test.each([
  ['## Title\n> - one\n  2. two', 'Title\none\ntwo'],
  ['See [the `docs`](https://a.test/x) for ~~$5~~ $4', 'See the docs for $5 $4'],
  ['[\\[1\\]](https://a.test/)', '[1]'],
  ['|a|b|\n|-|-|\n|1\\|2|[x](https://a.test/)|', 'a\tb\n1|2\tx'],
  ['|||\n|-|-|\n|k|v|', 'k\tv'],
  ['```sh\n# not a heading\n- [a](b)\n```', '# not a heading\n- [a](b)'],
  ['a[0] * b_c_ [1] (2)', 'a[0] * b_c_ [1] (2)'],
])('takes the marks out of %j', (markdown, text) => {
  expect(plainText(markdown)).toBe(text);
});

const marks = fc.string({ unit: fc.constantFrom(...'ab1 .[]()`\\|#>-*+~'), maxLength: 20, size: 'max' });

test('page text that looks like Markdown comes back unchanged', () => {
  fc.assert(
    fc.property(marks, (raw) => {
      const text = raw.trim();
      expect(plainText(escapeLineStart(escapeText(text)))).toBe(text);
      expect(plainText(fenced(text, ''))).toBe(text);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('splitting loses nothing, keeps to the size and parts no character', () => {
  const words = fc.constantFrom('word ', 'End. ', '\n', '😀'.repeat(701), 'x'.repeat(333));
  fc.assert(
    fc.property(fc.array(words, { maxLength: 60, size: 'max' }), (parts) => {
      const pieces = splitText(parts.join(''));
      expect(pieces.join('')).toBe(parts.join(''));
      expect(pieces.every((it) => it.length <= MAX_PASSAGE_CHARS && it.isWellFormed())).toBe(true);
    }),
    { seed: 1 },
  );
});
