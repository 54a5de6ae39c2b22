import { render, waitFor } from '@testing-library/react';
import { describe, expect, it } from 'vitest';
import { Markdown } from './Markdown.tsx';

describe.each([false, true])('hostile text (streaming: %s)', (streaming) => {
  it.each([
    ['deep quotes', `${'>'.repeat(20_000)} core`],
    ['deep lists', `${'- '.repeat(10_000)}core`],
    ['deep emphasis', `${'*a '.repeat(400)}core${' a*'.repeat(400)}`],
    ['deep images', `${'!['.repeat(300)}core${'](b)'.repeat(300)}`],
    ['a run of stars', `${'*'.repeat(100_000)}core`],
    ['a run of brackets', `${'['.repeat(100_000)}core`],
    ['brackets just under the limit', `${'['.repeat(999)}core`],
    ['unclosed links', `core ${'[a](b'.repeat(20_000)})`],
    ['a run of spaces', `a${' '.repeat(19_000)}core`],
    [
      'a table of a million empty cells',
      `${'|a'.repeat(1_000)}\n${'|-'.repeat(1_000)}\n${'core\n'.repeat(1_000)}`,
    ],
  ])('%s stays readable and small', (_, text) => {
    const { container } = render(<Markdown text={text} streaming={streaming} />);
    expect(container.textContent).toContain('core');
    expect(container.querySelectorAll('*').length).toBeLessThan(1_100);
  });
});

it('shows the text as written when drawing it throws', () => {
  const broken = () => {
    throw new Error('broken');
  };
  const { container } = render(<Markdown text="**Kept** [1]" renderCitation={broken} />, {
    onCaughtError: () => {},
  });
  expect(container.textContent).toBe('**Kept** [1]');
});

const count = (text, selector) =>
  render(<Markdown text={text} />).container.querySelectorAll(selector).length;
const table = (columns) => `${'|a'.repeat(columns)}|\n${'|-'.repeat(columns)}|\n`;
const quote = (length) => `> ${'a'.repeat(length - 3)}\n> more`;

describe('each limit', () => {
  it.each([
    ['levels of quotes', 12, (n) => `${'> '.repeat(n)}core`, 'blockquote', 12, 12],
    ['levels of lists', 12, (n) => `${'- '.repeat(n)}core`, 'li', 12, 12],
    ['levels of spans', 12, (n) => `${'*a '.repeat(n)}core${' a*'.repeat(n)}`, 'em', 12, 12],
    ['characters of a paragraph', 20_000, (n) => '*a* '.padEnd(n, 'b'), 'em', 1, 0],
    ['marks in a paragraph', 1_000, (n) => `*a* ${'x_'.repeat(n - 2)}x`, 'em', 1, 0],
    ['characters of a quote', 10_000, quote, 'blockquote', 1, 2],
    ['columns', 50, table, 'th', 50, 0],
  ])('holds for %s at %i', (_, limit, text, selector, at, past) => {
    expect([count(text(limit), selector), count(text(limit + 1), selector)]).toEqual([at, past]);
  });

  const fence = (code) => `\`\`\`js\n${code}\n\`\`\``;
  const endingInTrue = (n) => '\ntrue'.padStart(n, `${'; '.repeat(40)}\n`);
  it.each([
    ['characters of a line of code', 1_000, (n) => fence('true'.padStart(n)), '.hljs-literal'],
    ['characters of code', 50_000, (n) => fence(endingInTrue(n)), '.hljs-literal'],
    ['characters of a formula', 5_000, (n) => `$\\text{${'a'.repeat(n - 7)}}$`, 'math'],
  ])('holds for %s at %i', async (_, limit, text, selector) => {
    const { container } = render(<Markdown text={text(limit)} />);
    await waitFor(() => expect(container.querySelector(selector)).not.toBeNull(), { timeout: 20_000 });
    expect(count(text(limit + 1), selector)).toBe(0);
  });
});
