import { expect, test } from 'vitest';
import { isPlainAddress } from './plain-address.ts';

test.each([
  ['/orders/77', true],
  ['/doku.php?id=wiki:syntax&do=edit', true],
  ['/#/flows/a1', true],
  ['/out?next=https://b.example', false],
  ['/out?next=http:localhost', false],
  ['/out?next=%2F%2Fb', false],
  ['/out?next=//b', false],
  ['/go/b.example', false],
  ['/items?do=delete&id=3', false],
  ['/items/delete/3', false],
  ['.evil.example/', false],
])('going to %s is only a move within the site: %s', (rest, plain) => {
  expect(isPlainAddress(`https://a.example${rest}`, 'https://a.example')).toBe(plain);
});
