import { render } from '@testing-library/react';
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
