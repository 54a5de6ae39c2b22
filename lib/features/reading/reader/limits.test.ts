// @vitest-environment happy-dom
import { expect, onTestFinished, test, vi } from 'vitest';
import { splitText } from './split.ts';
import { readTextDocument } from './text-document.ts';
import * as details from './walk/details.ts';
import { walk } from './walk/walk.ts';

const element = (tag: string, ...children) => {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
};

/** The walk counts `html`, `head`, `body`, the slot and its last element. The rest are one, given many times. */
function withElements(count: number) {
  const nodes = [...Array(count - 5).fill(element('script')), element('b', 'Z')];
  return Object.assign(element('slot'), { assignedNodes: () => nodes });
}

/** `html` and `body` are two of the levels. */
const withLevels = (count: number) => (count > 2 ? element('span', withLevels(count - 1)) : 'Z');

test.each([
  ['elements', 250_000, withElements],
  ['characters', 5_000_000, (count) => 'Z'.padStart(count, 'x')],
  ['levels', 600, withLevels],
])('a document is read to its end with this many %s: %i', (_, limit, contentOf) => {
  function read(count: number) {
    document.body.replaceChildren(contentOf(count));
    const { blocks, gaps } = walk(document.documentElement, { markup: true }, details);
    return { toItsEnd: blocks.some(({ runs }) => runs.at(-1).text.endsWith('Z')), gaps: [...gaps] };
  }
  expect([read(limit), read(limit + 1)]).toEqual([
    { toItsEnd: true, gaps: [] },
    { toItsEnd: false, gaps: ['too_large'] },
  ]);
});

test.each([
  [5_000_000, true, []],
  [5_000_001, false, ['too_large']],
])('a text file of %i characters is read to its end: %s', (length, toItsEnd, expected) => {
  document.body.replaceChildren(element('pre', 'Z'.padStart(length, `${'x'.repeat(998)}\n\n`)));
  const type = vi.spyOn(document, 'contentType', 'get').mockReturnValue('text/plain');
  onTestFinished(() => type.mockRestore());
  const { passages, gaps } = readTextDocument();
  expect([passages.at(-1).markdown.endsWith('Z'), gaps.map(({ code }) => code)]).toEqual([
    toItsEnd,
    expected,
  ]);
});

test('a block of 1,200 characters is one passage, and a longer one is cut', () => {
  expect([1200, 1201].map((length) => splitText('x'.repeat(length)).length)).toEqual([1, 2]);
});
