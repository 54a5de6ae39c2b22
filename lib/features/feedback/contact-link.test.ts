import { expect, test } from 'vitest';
import { contactLink, contactUrl } from './contact-link.ts';

const BASE = 'https://shop.example/cart';
const asked = (text) => ({ role: 'user', text, page: { url: `${BASE}?session=1` } });
const link = (contact, messages) => contactLink(contactUrl(contact, BASE), messages, { user: 'Me' });

test.each([
  ['/help#form', 'https://shop.example/help?conversation=TEXT#form'],
  ['/help?text={conversation}&from=chat', 'https://shop.example/help?text=TEXT&from=chat'],
  [' mailto:a@shop.example?subject=Chat', 'mailto:a@shop.example?subject=Chat&body=TEXT'],
  ['tel:+4712345', 'tel:+4712345'],
])('%s carries the conversation as text', (contact, expected) => {
  const text = encodeURIComponent(`Me: a&cc=b $& #\r\n\r\n${BASE}`);
  expect(link(contact, [asked('a&cc=b $& #')])).toBe(expected.replace('TEXT', text));
});

test('a long conversation is cut to what a mail program takes, and a script is no contact', () => {
  const messages = Array.from({ length: 30 }, (_, n) => asked(`${n}番 ${'質問'.repeat(400)}`));
  const long = link('a@shop.example', messages);
  expect(long.length).toBeLessThan(2000);
  expect(decodeURIComponent(long)).toContain('29番');
  expect(contactUrl('javascript:alert(1)', BASE)).toBeUndefined();
});
