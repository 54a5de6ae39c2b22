import { cleanup, render } from '@testing-library/react';
import fc from 'fast-check';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { Markdown } from './Markdown.tsx';
import { lexBlocks } from './parse/lex-blocks.ts';
import { parse } from './parse/parse.ts';

const html = (text, streaming) => render(<Markdown text={text} streaming={streaming} />).container.innerHTML;

const words = fc.constantFrom(
  ...[
    'word',
    'two words',
    'שלום',
    '**bold**',
    '*it*',
    '`co|de`',
    '~~gone~~',
    '[a](https://a.test/x)',
    '[ref]',
    '[1]',
  ],
  ...['https://b.test/y', '$x^2$', '$5', '&amp;', '**', '`', '[', '|', '\\', '<b>', '😀', ''],
);
const starts = fc.constantFrom(
  ...[
    '',
    '',
    '',
    '- ',
    '- ',
    '* ',
    '1. ',
    '2) ',
    '- [x] ',
    '  - ',
    '   ',
    '    ',
    '\t',
    '> ',
    '> > ',
    '> - ',
    '# ',
    '| ',
  ],
);
const lines = fc.oneof(
  fc.tuple(starts, words, words).map(([start, a, b]) => `${start}${a} ${b}`),
  fc.constantFrom(
    ...[
      '',
      '',
      '',
      ' ',
      '```',
      '```text',
      '~~~',
      '  ```',
      '````',
      '---',
      '===',
      '-',
      '>',
      '$$',
      '\\[',
      '\\]',
      '<div>',
    ],
    ...[
      '| a | b |\n|---|:-:|',
      '| 1 | 2 |',
      'a | b',
      '-|-',
      '[ref]: https://c.test/',
      '[ref]: https://d.test/',
    ],
  ),
);
const documents = fc
  .tuple(fc.array(lines, { maxLength: 30, size: 'max' }), fc.constantFrom('\n', '\n', '\n', '\r\n'))
  .map(([all, newline]) => all.join(newline));
const chunkSizes = fc.array(fc.integer({ min: 1, max: 24 }), { minLength: 1 });

function* prefixes(text, sizes = [1]) {
  for (let end = 0, i = 0; end < text.length; i++) {
    end += sizes[i % sizes.length];
    yield text.slice(0, end);
  }
}

beforeAll(async () => {
  // happy-dom's MathML elements have no style. The browser test covers that.
  Object.defineProperty(Element.prototype, 'style', { get: () => ({}) });
  const { container } = render(<Markdown text="$x$" />);
  await vi.waitFor(() => expect(container.querySelector('math')).not.toBeNull(), 25_000);
  cleanup();
}, 30_000);

describe('any chunking', () => {
  it('gives, at every step, the blocks that lexing everything gives', () => {
    const property = fc.property(documents, chunkSizes, (document, sizes) => {
      let parsed: ReturnType<typeof parse> | undefined;
      for (const text of prefixes(document.replaceAll('\r', ''), sizes)) {
        parsed = parse(text, parsed);
        expect(trimmed(parsed.blocks)).toBe(trimmed(lexBlocks(text).map(({ block }) => block)));
      }
    });
    fc.assert(property, { seed: 4, numRuns: 300 });
  });

  it('renders the same as all at once', () => {
    const property = fc.property(documents, chunkSizes, (document, sizes) => {
      const { container, rerender } = render(<Markdown text="" streaming />);
      for (const text of prefixes(document, sizes)) rerender(<Markdown text={text} streaming />);
      expect(sorted(container.innerHTML)).toBe(sorted(html(document, true)));
      rerender(<Markdown text={document} />);
      expect(sorted(container.innerHTML)).toBe(sorted(html(document, false)));
      cleanup();
    });
    fc.assert(property, { seed: 4, numRuns: 60 });
  });
});

/** Blank lines at the end of code are never drawn. */
function trimmed(blocks) {
  return JSON.stringify(blocks, (_, value) =>
    value?.type === 'code' ? { ...value, text: value.text.trimEnd() } : value,
  );
}

/** Attributes stand in the order they were set, which is no difference. */
function sorted(markup) {
  return markup.replace(
    /<(\w+)((?: [\w-]+="[^"]*")+)/g,
    (_, tag, rest) => `<${tag}${rest.match(/ [\w-]+="[^"]*"/g).sort()}`,
  );
}

describe('only the tail is lexed again', () => {
  it.each([
    ['paragraphs', '', 'Some words.\n\n'],
    ['a list', 'Intro:\n', '- an item\n'],
    ['a table', '| a | b |\n|---|---|\n', '| 1 | 2 |\n'],
    ['a code block', '```js\n', 'let a;\n\n'],
  ])('in %s', (_, start, line) => {
    let parsed: ReturnType<typeof parse> | undefined;
    for (const text of prefixes(start + line.repeat(200), [4])) {
      parsed = parse(text, parsed);
      expect(text.length - parsed.settled.source.length).toBeLessThan(40);
    }
  });

  it('keeps the elements already drawn, and starts afresh when the text is replaced', () => {
    const { container, rerender } = render(<Markdown text="- one" streaming />);
    const first = container.querySelector('li p');
    rerender(<Markdown text={`- one\n\n${'- more\n'.repeat(100)}\nEnd`} />);
    expect(container.querySelector('li p')).toBe(first);
    rerender(<Markdown text="Other" />);
    expect(container.textContent).toBe('Other');
  });
});

describe('unfinished syntax', () => {
  const answer = `## A **title**

Some **bold and *nested* words**, _slanted_, ***both***, ~~gone~~, \`code\` and [a **link**](https://a.test/x_(y)) &amp; more.
See https://b.test/page or <https://c.test/> or me@d.example today. ![A picture](https://e.test/p.png)

- [x] A task
  1. with \\(a+b\\) and $c^2$ and [another](https://f.test/ "Title")

> A quote
> on two lines

Name list:
| Name | Size |
|:-----|-----:|
| **a** | \`b\` |

\`\`\`text
plain
\`\`\`

$$
x
= y
$$

---

`;

  it('never shows a marker, and never links half an address', () => {
    const { container, rerender } = render(<Markdown text="" streaming />);
    const linked = new Set();
    for (const text of prefixes(answer)) {
      rerender(<Markdown text={text} streaming />);
      expect(container.textContent.replace('x=y', ''), text).not.toMatch(/[*_~`#|[\]$\\>=-]|&\w/);
      for (const link of container.querySelectorAll('a')) linked.add(link.href);
    }
    expect([...linked]).toEqual([
      'https://a.test/x_(y)',
      'https://b.test/page',
      'https://c.test/',
      'mailto:me@d.example',
      'https://f.test/',
    ]);
  });

  it.each([
    '[a][r]\n\n[r]: https://a.test/long/path\n',
    '[r]\n\n[r]: https://a.test/long/path\n',
    '**https://a.test/long/path** x',
    '[https://a.test/long/path](https://a.test/long/path) x',
    '[a](https://a.test/long/path "A title") x',
    '(https://a.test/long/path) x',
    '| a |\n|---|\n| https://a.test/long/path |\n\n',
    '> - https://a.test/long/path x',
  ])('links only the whole address in %j', (source) => {
    const linked = [...prefixes(source)].flatMap((text) => html(text, true).match(/href="[^"]*"/g) ?? []);
    expect(new Set(linked)).toEqual(new Set(['href="https://a.test/long/path"']));
  });

  it.each([
    ['Some **bold', 'Some <strong>bold</strong>'],
    ['Some **bold*', 'Some <strong>bold</strong>'],
    ['Run `npm i', 'Run <code dir="ltr">npm i</code>'],
    ['See [the docs](https://a.te', 'See the docs'],
    ['It costs $5 or', 'It costs $5 or'],
    ['snake_case and 2*3 and a * b', 'snake_case and 2*3 and a * b'],
  ])('shows %j as it will look', (text, expected) => {
    expect(html(text, true)).toContain(`<p dir="auto">${expected}</p>`);
  });

  it('shows everything as written once the stream ends', () => {
    expect(render(<Markdown text={'**a `b [c\n\n$$\nx'} />).container.textContent).toBe('**a `b [c$$\nx');
  });
});
