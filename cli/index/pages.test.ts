import { expect, test } from 'vitest';
import { toIndexed } from './pages.ts';

test.each([
  ['an encoded path', { 'intro/': '/intro/', 'c%2B%2B/intro/': '/c++/intro/' }, []],
  [
    'a copy of an encoded path',
    { 'c%2B%2B/': '', 'print.html': '/c++/', '100%25/': '/100%/' },
    ['print.html'],
  ],
  ['a folder named as the sub-path', { '': '/docs/', 'docs/': '/docs/docs/' }, []],
  ['such a folder with no canonical address', { '': '/docs/', 'docs/': '' }, []],
  [
    'pages and copies beside such a folder',
    { '': '/docs/', 'a/': '/docs/a/', 'docs/a/': './', 'b/': '/docs/docs/a/', 'home/': '/docs/index.html' },
    ['b/', 'home/'],
  ],
  ['an original that is not in the site', { 'intro/': '/intro/', 'guide/': '/blog/intro/' }, []],
  ['a home page that is a copy', { '': '/en/', 'en/': '/en/' }, ['']],
  ['a copy of a deeper page', { 'intro/': '/v2/intro/', 'v2/intro/': '/v2/intro/' }, ['intro/']],
])('canonical addresses drop only copies, with %s', (_, canonicals, copies) => {
  const pages = Object.entries(canonicals).map(([path, canonical]) => ({
    path,
    canonical: canonical.replace(/^\//, 'https://ferry.example/'),
    blocks: [{ markdown: `The text of /${path}` }],
  }));
  const kept = toIndexed(pages).map(({ url }) => url.slice(2));
  expect(Object.keys(canonicals).filter((path) => !kept.includes(path))).toEqual(copies);
});
