import { expect, test } from 'vitest';
import { textFragmentUrl } from './text-fragment.ts';

test.each([
  ['/a', { markdown: '## Well-known, R&D' }, '/a#:~:text=Well%2Dknown%2C%20R%26D'],
  ['/a#/route:~:text=old', { markdown: '[Hi](https://b.test/)' }, '/a#/route:~:text=Hi'],
  ['/a', { markdown: '# T\na b c d e f g h i j k l.' }, '/a#:~:text=a%20b%20c%20d%20e,h%20i%20j%20k%20l.'],
  ['/a.pdf#zoom=50', { markdown: 'x', page: 7 }, '/a.pdf#page=7'],
  ['/a', { markdown: 'x', seconds: 0 }, '/a#t=0'],
  ['/a', { markdown: '' }, '/a'],
])('links %s to %j', (path, passage, expected) => {
  expect(textFragmentUrl(`https://a.test${path}`, passage)).toBe(`https://a.test${expected}`);
});
