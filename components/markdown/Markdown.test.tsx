import { render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { describe, expect, it, vi } from 'vitest';
import { Markdown } from './Markdown.tsx';

const show = (text, props = {}) => render(<Markdown text={text} {...props} />).container;
const all = (root, selector) => [...root.querySelectorAll(selector)];
const texts = (root, selector) => all(root, selector).map((element) => element.textContent);
const hrefs = (root) => all(root, 'a').map((link) => link.getAttribute('href'));

it.each([
  ['**注意：**周一闭馆。', ['注意：']],
  ['料金は**500円（税込）**です。', ['500円（税込）']],
  ['**할인(10%)**은', ['할인(10%)']],
  ['他说**“好”**和**（对）**。', ['“好”', '（对）']],
  ['`**注意：**周一`', []],
  ['a**(b)**c', []],
])('%s has %j in bold, whole or streaming', (text, bold) => {
  for (const streaming of [false, true]) expect(texts(show(text, { streaming }), 'strong')).toEqual(bold);
});

describe('links', () => {
  const linkBase = 'https://shop.test/docs/start';

  it('resolves relative links against the page discussed', () => {
    const root = show('[a](next) [b](/top?x=1&amp;y=2) [c](#part) [d][ref]\n\n[ref]: ../up', { linkBase });
    expect(hrefs(root)).toEqual([
      'https://shop.test/docs/next',
      'https://shop.test/top?x=1&y=2',
      'https://shop.test/docs/start#part',
      'https://shop.test/up',
    ]);
  });

  it.each([undefined, '', 'chrome://settings/', 'file:///a/b'])(
    'keeps them as text when the base is %j',
    (base) => {
      const root = show('[a](/next) [b](https://b.test/) [c](mailto:c@c.test)', { linkBase: base });
      expect(hrefs(root)).toEqual(['https://b.test/', 'mailto:c@c.test']);
      expect(root.textContent).toBe('a b c');
    },
  );

  it.each([
    'javascript:alert(1)',
    'JaVaScRiPt:x',
    '&#106;avascript:x',
    'java&#9;script:x',
    'data:text/html,x',
    'file:///x',
    'chrome://settings',
  ])('keeps %s as text', (href) => {
    expect(show(`[a](${href}) ![b](${href})`, { linkBase }).querySelector('p').innerHTML).toBe('a b');
  });

  it('does not mistake notes for definitions', () => {
    expect(show('[1]: Wikipedia\n\n[^2]: https://a.test').textContent).toBe(
      '[1]: Wikipedia[^2]: https://a.test',
    );
  });
});

describe('images', () => {
  it('loads a remote image on a click, and asks again for another address', async () => {
    const { container, rerender } = render(<Markdown text="![A cat](cat.png)" linkBase="https://a.test/" />);
    expect(container.querySelector('img')).toBeNull();
    await userEvent.click(screen.getByRole('button', { name: /Load image from a.test/ }));
    expect(screen.getByAltText('A cat').src).toBe('https://a.test/cat.png');
    rerender(<Markdown text="![A cat](cat.png)" linkBase="https://b.test/" />);
    expect(container.querySelector('img')).toBeNull();
  });
});

describe('text', () => {
  it.each(['<script>alert(1)</script>', '<img src=x onerror=alert(1)>', 'a <b>b</b> <br> <!-- c -->'])(
    'shows %s as written',
    (html) => {
      const root = show(html);
      expect(root.textContent).toBe(html);
      expect(all(root, 'p *')).toEqual([]);
    },
  );

  it('decodes entities once, and never in code', async () => {
    const root = show('&lt;&#65;&#x1F600;&#0; &amp;lt; &#38;gt; &copy; &constructor; AT&T `&amp;`');
    await vi.waitFor(
      () => expect(root.textContent).toBe('<A😀\ufffd &lt; &gt; © &constructor; AT&T &amp;'),
      15_000,
    );
  });

  it('draws tables, task lists and numbered lists', () => {
    const root = show('| a | b |\n|:-:|--:|\n| 1<br>2 | ~~x~~ ~y~ |\n\n- [x] one\n\n- [ ] two\n\n3. three');
    expect(all(root, 'th').map((cell) => cell.dataset.align)).toEqual(['center', 'right']);
    expect(all(root, 'td bdi').map((cell) => cell.innerHTML)).toEqual(['1<br>2', '<del>x</del> ~y~']);
    expect(all(root, 'input').map((box) => box.checked)).toEqual([true, false]);
    expect(texts(root, 'li')).toEqual(['one', 'two', 'three']);
    expect(root.querySelector('ol').getAttribute('start')).toBe('3');
  });
});

describe('citations', () => {
  const renderCitation = (n) => (n < 9 ? <sup>{n}</sup> : null);

  it('draws each number outside code and links', () => {
    const root = show('a [1] b [2][3] **c [4, 5]** `[6]` [see [7]](https://a.test) [8](https://a.test)', {
      renderCitation,
    });
    expect(texts(root, 'sup')).toEqual(['1', '2', '3', '4', '5']);
  });

  it('leaves unknown numbers as written', () => {
    expect(show('[9] [10,  11] [10, 11] [1, 12]', { renderCitation }).textContent).toBe(
      '[9] [10,  11] [10, 11] 1[12]',
    );
  });
});
