import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scripts } from '../../package.json';
import { PAGES, ROOT, readPage } from '../support/manual.ts';

/** What the pattern's first group finds on each page, as `[page, found]`. */
function everywhere(pattern: RegExp) {
  const found = PAGES.flatMap((page) =>
    [...readPage(page).matchAll(pattern)].map(([, text]) => [page, text]),
  );
  expect(found).not.toEqual([]);
  return found;
}

const exists = (...path: string[]) => existsSync(join(ROOT, ...path));

function anchors(page: string) {
  return [...readPage(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test('every link leads to a file, and to a heading that it has', () => {
  const broken = everywhere(/\]\((?!https?:)([\w./#-]+)\)/g).filter(([page, link]) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(dirname(page), file) : page;
    return !exists(target) || (anchor && !anchors(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test('every source file and folder that is named exists', () => {
  const named = everywhere(/`((?:bench|cli|components|extension|lib|scripts|tests|widget)\/[\w./-]*)`/g);
  expect(named.filter(([, path]) => !path.includes('/dist') && !exists(path))).toEqual([]);
});

test('every script and benchmark that is named exists', () => {
  expect(everywhere(/npm run ([\w:]+)/g).filter(([, name]) => !(name in scripts))).toEqual([]);
  expect(everywhere(/npm run bench -- (\w+)/g).filter(([, name]) => !exists('bench', name))).toEqual([]);
});

test('the README leads to every page', () => {
  const readme = readPage('README.md');
  expect(PAGES.filter((page) => page !== 'README.md' && !readme.includes(`](${page})`))).toEqual([]);
});
