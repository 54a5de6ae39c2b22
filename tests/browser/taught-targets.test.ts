import { join } from 'node:path';
import { beforeAll, expect } from 'vitest';
import { bundle } from '../support/bundle.ts';
import { test } from '../support/fixtures.ts';

let script: string;
beforeAll(async () => {
  const from = (file: string, name: string) =>
    bundle(join(import.meta.dirname, '../../lib/page/record', file), name);
  script = (
    await Promise.all([
      from('describe.ts', 'describing'),
      from('find.ts', 'finding'),
      from('list.ts', 'lists'),
    ])
  ).join('');
});

// In each page `it` marks the element that is meant. The recorder stores no such attribute.
const card = (name: string, rest = '<button>Buy</button>') => `<div class="card"><p>${name}</p>${rest}</div>`;
const IT = '<button it>Buy</button>';
const section = (name: string, rest: string) => `<section><h2>${name}</h2>${rest}</section>`;
const table = (...rows: string[][]) =>
  `<table><thead><tr><th>Name<th>Boss<th></thead>${rows.map((cells) => `<tr><td>${cells.join('<td>')}`).join('')}</table>`;

const FOUND = {
  'a field has a new label': [
    '<label>Town <input it name="town"></label>',
    '<label>City <input it name="town"></label>',
  ],
  'a button gains a word': [
    '<button it id="save">Save</button>',
    '<button it id="save">Save changes</button>',
  ],
  'a count changes': ['<button it>Clear (1)</button>', '<button it>Clear (12)</button>'],
  'a button becomes an input': [IT, '<input it type="submit" value="Buy">'],
  'sections swap': [
    section('A', IT) + section('B', '<button>Buy</button>'),
    section('B', '<button>Buy</button>') + section('A', IT),
  ],
  'a card is the only one left': [card('Oar', IT) + card('Rope'), `<div>${card('Oar', IT)}</div>`],
  'an icon keeps only its class': [
    '<button it class="star" id="e1"></button><button class="bin"></button>',
    '<button class="bin"></button><button it class="star" id="e7"></button>',
  ],
  'it moves into a shadow root': [IT, `<div><template shadowrootmode="open">${IT}</template></div>`],
  'a name quotes its row': [
    '<ul><li>Oar <button it aria-label="Drop Oar"></button><li>Net <button aria-label="Drop Net"></button></ul>',
    '<ul><li>Net <button aria-label="Drop Net"></button><li>Oar <button it aria-label="Drop Oar"></button></ul>',
  ],
};

const REFUSED = {
  'it means the opposite': ['<button it id="f">Follow</button>', '<button id="f">Unfollow</button>'],
  'only its lookalike is left': [
    section('A', IT) + section('B', '<button>Buy</button>'),
    section('A', '') + section('B', '<button>Buy</button>'),
  ],
  'only the next card has one': [
    card('Oar', IT) + card('Rope'),
    `<div>${card('Oar', '') + card('Rope')}</div>`,
  ],
  'only a longer name is left': [card('Oar', IT) + card('Oar lock'), card('Oar lock') + card('Net')],
  'its row is gone and another mentions it': [
    table(['Ada', 'Cy', IT], ['Bea', 'Dot', '<button>Buy</button>']),
    table(['Bea', 'Ada', '<button>Buy</button>']),
  ],
  'its dialog is gone': [`<dialog open>${IT}</dialog>`, '<button>Buy</button>'],
  'it has a twin': [IT, '<button>Buy</button><button>Buy</button>'],
  'two rows have its text': [card('Oar', IT) + card('Net'), card('Oar') + card('Oar')],
  'it had a twin, and one is left': [`<p>${IT}<button>Buy</button></p>`, '<p><button>Buy</button></p>'],
  'another icon took its place': [
    '<p>Tools <button it class="star"></button></p>',
    '<p>Tools <button class="bin"></button></p>',
  ],
  'it is disabled': [IT, '<button disabled>Buy</button>'],
};

async function outcomes(page, cases: Record<string, string[]>) {
  await page.evaluate(script);
  return page.evaluate((all) => {
    const results = Object.entries(all).map(([name, [before, after]]) => {
      document.body.setHTMLUnsafe(before);
      const target = JSON.parse(JSON.stringify(describing.describeTarget(document.querySelector('[it]'))));
      document.body.setHTMLUnsafe(after);
      try {
        return [name, finding.findTaught(target).hasAttribute('it') ? 'found' : 'wrong'];
      } catch (error) {
        return [name, /^target_/.test(error.code) ? 'refused' : String(error)];
      }
    });
    return Object.fromEntries(results);
  }, cases);
}

const all = (cases: object, outcome: string) =>
  Object.fromEntries(Object.keys(cases).map((name) => [name, outcome]));

test('a target is found after harmless changes', async ({ page }) => {
  expect(await outcomes(page, FOUND)).toEqual(all(FOUND, 'found'));
});

test('a target is refused where taking one would be a guess', async ({ page }) => {
  expect(await outcomes(page, REFUSED)).toEqual(all(REFUSED, 'refused'));
});

test("a table's cell teaches its rows and columns, and not another table's", async ({ page }) => {
  await page.setContent(
    `<div id="crew">${table(['Ada', '<b it>Cy</b>', ''], ['Bea', 'Dot', ''])}</div><div>${table(['X', 'Y', ''])}</div>`,
  );
  await page.evaluate(script);
  const { names, matches } = await page.evaluate(() => {
    const { item, fields } = lists.listAround(document.querySelector('[it]'));
    const cells = (row) => fields.map(({ selector }) => row.querySelector(selector).textContent);
    return {
      names: fields.map(({ name }) => name),
      matches: [...document.querySelectorAll(item)].map(cells),
    };
  });
  expect(names).toEqual(['name', 'boss']);
  expect(matches).toEqual([
    ['Ada', 'Cy'],
    ['Bea', 'Dot'],
  ]);
});
