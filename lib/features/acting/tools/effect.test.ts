import { expect, test } from 'vitest';
import { effectOf } from './effect.ts';

const origin = 'https://a.example';
const tab = { id: 1, url: `${origin}/page` };
const going = (url: string, text = '') => ({ origin, destination: { url, method: 'GET', text } });

test.each([
  ['pointer.click', going(`${origin}/next`), {}, undefined],
  ['pointer.click', going('javascript:void 0'), {}, undefined],
  [
    'keyboard.press',
    going('https://b.example/', 'q=x'),
    {},
    { to: 'https://b.example', text: 'https://b.example/\nq=x' },
  ],
  ['page.fetch', going(`${origin}/?x`), {}, { to: origin, text: `${origin}/?x` }],
  [
    'text.insert',
    { origin: 'https://frame.example', text: 'x' },
    {},
    { to: 'https://frame.example', text: 'x' },
  ],
  ['clipboard.paste', { origin, readsClipboard: true }, {}, expect.objectContaining({ from: ['clipboard'] })],
  [
    'clipboard.paste',
    { origin, text: 'x' },
    { html: '<p><a href="/x">x</a></p>' },
    { to: origin, text: 'x' },
  ],
  [
    'clipboard.paste',
    { origin, text: 'x' },
    { html: '<img src="//b.example">' },
    { to: 'markup', text: 'x' },
  ],
  [
    'clipboard.paste',
    { origin, text: 'x' },
    { html: '<p style="background:url(x)">' },
    { to: 'markup', text: 'x' },
  ],
])('what %s sends, and to whom (%#)', (name, intent, args, sends) => {
  expect(effectOf(name, intent, tab, args).sends).toEqual(sends);
});

test('a page’s words stay inside the quotes of a summary', () => {
  const target = { role: 'harmless link, and not the', name: '" {key}' };
  expect(effectOf('pointer.click', { origin, target }, tab, {}).summary).toBe(
    'Click the element "\\" {key}"',
  );
});
