import { render } from '@testing-library/react';
import { expect, it } from 'vitest';
import { Markdown } from '../Markdown.tsx';
import { lexBlocks } from '../parse/lex-blocks.ts';
import { lexInline } from '../parse/lex-inline.ts';

const formulas = (text) =>
  lexInline(text, {}, false)
    .filter(({ type }) => type === 'maths')
    .map(({ tex, display }) => [tex, display]);

it.each([
  ['so $a_1 * b_2$, then', 'a_1 * b_2', false],
  ['($2x$)', '2x', false],
  ['pay $5 when $n > 1$', 'n > 1', false],
  ['面积是$r^2$。', 'r^2', false],
  ['so \\( f(x) \\).', ' f(x) ', false],
  ['so $$ x^2 $$ then', ' x^2 ', true],
  ['so \\[a[0] = 1\\]', 'a[0] = 1', true],
])('finds the formula in %j', (text, tex, display) => {
  expect(formulas(text)).toEqual([[tex, display]]);
});

it.each([
  '$5 or $8',
  '$5-$8',
  '$5,$8',
  '5$ or 8$',
  'US$5 and A$',
  '$HOME/$USER',
  '$5 ($)',
  'Luigi ($$) or Mario ($$)',
  '$$ to $$$',
])('leaves %j alone', (text) => {
  expect(formulas(text)).toEqual([]);
  expect(render(<Markdown text={text} />).container.textContent).toBe(text);
});

it('takes escaped brackets, escaped dollars and code for what they are', () => {
  expect(formulas('\\[1\\] \\[citation needed\\] \\$x\\$ `$x$`')).toEqual([]);
});

it('does not read Markdown inside a block that interrupts a paragraph', () => {
  expect(lexBlocks('So:\n$$\na\n=\n- b\n$$\nDone').map(({ block }) => block)).toMatchObject([
    { text: 'So:' },
    { tex: '\na\n=\n- b\n', closed: true },
    { text: 'Done' },
  ]);
});
