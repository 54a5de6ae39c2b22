import { join } from 'node:path';
import { beforeAll, expect } from 'vitest';
import { bundle } from '../support/bundle.ts';
import { test } from '../support/fixtures.ts';

let script: string;
beforeAll(async () => {
  const from = (file: string, name: string) =>
    bundle(join(import.meta.dirname, '../../lib/page/locate', file), name);
  script = (
    await Promise.all([
      from('describe.ts', 'describing'),
      from('find.ts', 'finding'),
      from('../../features/teach/recorder/list.ts', 'lists'),
      from('find-list.ts', 'reading'),
    ])
  ).join('');
});

// In each page `it` marks the element that is meant. The recorder stores no such attribute.
const card = (name: string, rest = '<button>Buy</button>') => `<div class="card"><p>${name}</p>${rest}</div>`;
const IT = '<button it>Buy</button>';
const section = (name: string, rest: string) => `<section><h2>${name}</h2>${rest}</section>`;
const table = (...rows: string[][]) =>
  `<table><thead><tr><th>Name<th>Boss<th></thead>${rows.map((cells) => `<tr><td>${cells.join('<td>')}`).join('')}</table>`;

const box = (inside: string) => `<div>${inside}</div>`;
const trip = (parts: string, it = 'it') => `<button ${it}>${parts}</button>`;
const [FROM, TO] = ['<b class="from">Oban</b> ', '<b class="to">Mull</b> '];

const BUY = '<button>Buy</button>';
/** An item with no class, whose two texts look alike. */
const plain = (name: string, boss: string, button = BUY) => box(`<p>${name}</p><p>${boss}</p>${button}`);
const PLAIN = box(plain('Ada', 'Cy', IT) + plain('Bea', 'Dot'));

const cells = (quantity: number) =>
  table(['Oar', 'Cy'], ['Net', 'Cy']).replace('<td>Cy', `<td it>${quantity}`);

const FOUND = {
  'its label gains a mark': [IT, '<button it>BUY…</button>'],
  'it is given a kindred role': [IT, '<button it role="menuitem">Buy</button>'],
  'its cell holds another value': [cells(16), cells(9)],
  'a region of 17 texts has other news': ['Calm', 'Gale'].map((news) =>
    card(news, '<i>x</i>'.repeat(15) + IT),
  ),
  'a form of 3 fields has another greeting': ['Hi', 'Ho'].map((word) => card(word, '<input>'.repeat(3) + IT)),
  'a badge beside it changes sides': [card('Oar <i>new</i>', IT), card('<i>new</i> Oar', IT)],
  'a badge in its row changes sides': [
    card('Oar <i>new</i>', IT) + card('Net'),
    card('<i>new</i> Oar', IT) + card('Net'),
  ],
  'a plain item changes in all but its name': [PLAIN, box(plain('Bea', 'Ada') + plain('Ada', 'Eli', IT))],
  'the parts of its name change places': [trip(FROM + TO), trip(TO + FROM)],
  'it has no box of its own': [IT, '<button it style="all: unset; display: contents"><b>Buy</b></button>'],
  'a nameless field has only the cursor left': [
    '<h2>Jobs</h2><input aria-label="New"><input it autofocus class="edit">',
    '<h2>Jobs</h2><input aria-label="New"><input it autofocus class="x1">',
  ],
  'a list of one has grown': [box(card('Oar', IT)), box(card('Net') + card('Oar', IT) + card('Rope'))],
  'a list of one is wrapped and turned round': [
    card('Oar', IT),
    box(`<span>${IT}</span>${box('<p>Oar</p>')}`),
  ],
  'a price beside it changes': [card('Oar', `<i>£5</i>${IT}`), card('Oar', `<i>£6</i>${IT}`)],
  'its id holds, whatever is beside it': [
    box('<p>Two left</p><button it id="clear">Clear</button>'),
    box('<p>One left</p><button it id="clear">Clear</button>'),
  ],
  'the hint after a field changes': [
    box('<label>Town <input it></label><small>Required</small>'),
    box('<label>Town <input it></label><small>Too short</small>'),
  ],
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

/** A list of one, first with the item that was taught and then with another. */
const replaced = (item: (name: string, button: string) => string) => [item('Oar', IT), item('Net', BUY)];

/** Ada's item goes, and Bea's then names her in its second field. */
function mentioned(item: (name: string, boss: string, it: string) => string) {
  return [
    box(item('Ada', 'Cy', 'it') + item('Bea', 'Dot', '')),
    box(item('Bea', 'Ada', '') + item('Eli', 'Dot', '')),
  ];
}

const REFUSED = {
  'a list item is gone and another mentions it': mentioned(
    (name, boss, it) => `<li><p>${name}</p><p>${boss}</p><button ${it}>Buy</button></li>`,
  ),
  'a card is gone and another mentions it in another field': mentioned(
    (name, boss, it) =>
      `<div class="card"><p class="name">${name}</p><p class="boss">${boss}</p><button ${it}>Buy</button></div>`,
  ),
  'its own text is left only as a mention in a list item': mentioned(
    (name, boss, it) => `<li><a href="#" ${it}>${name}</a><a href="#">${boss}</a></li>`,
  ),
  'its own text is left only as a mention in a card': mentioned(
    (name, boss, it) => `<div class="card"><p ${it}>${name}</p><p>${boss}</p></div>`,
  ),
  'a row with no header is gone and another mentions it': [
    `<table><tr><td>Ada<td>Cy<td>${IT}<tr><td>Bea<td>Dot<td>${BUY}</table>`,
    `<table><tr><td>Bea<td>Ada<td>${BUY}</table>`,
  ],
  'the only item is named by a label': replaced((name, button) => box(`<label>${name}</label>${button}`)),
  'the only item is named by its checkbox': replaced((name, button) =>
    box(`<label><input type="checkbox">${name}</label>${button}`),
  ),
  'the only item has 16 texts': replaced((name, button) => card(name, '<i>x</i>'.repeat(14) + button)),
  'the only item has 17 texts and a heading': replaced((name, button) =>
    section(name, '<i>x</i>'.repeat(15) + button),
  ),
  'the only item has 2 fields': replaced((name, button) => card(name, '<input>'.repeat(2) + button)),
  'a plain item is gone and another mentions it': [PLAIN, box(plain('Bea', 'Ada') + plain('Eli', 'Dot'))],
  'two short items look like one plain item': [PLAIN, box(box('<p>Ada</p>') + box(`<p>Bea</p>${BUY}`))],
  'the only card is another': replaced(card),
  'the only item has no class': replaced((name, button) => box(box(name) + box(`In stock ${button}`))),
  'the only item has a badge': replaced((name, button) => box(`<i>New</i><span>${name}</span>${button}`)),
  'the only item is under a heading': replaced((name, button) => section('Found', card(name, button))),
  'the only item is named last': replaced((name, button) =>
    box(`<form>${button}</form><a href="#">${name}</a>`),
  ),
  'the only item is known by a number': [card('1042', IT), card('1043')],
  'the only item has another id': [
    card('Oar', '<button it id="buy-oar">Buy</button>'),
    card('Net', '<button id="buy-net">Buy</button>'),
  ],
  "the only item's field is another's": [
    card('Oar', '<label>Amount <input it></label>'),
    card('Net', '<label>Amount <input></label>'),
  ],
  'the only item is another, and the page mentions it': [card('Oar', IT), box(`<b>Oar</b>${card('Net')}`)],
  'a list of one has grown, and it has lost its button': [
    box(card('Oar', IT)),
    box(card('Oar', '') + card('Net')),
  ],
  'the parts of its name trade texts': [
    trip(FROM + TO),
    trip('<b class="from">Mull</b> <b class="to">Oban</b>', ''),
  ],
  'the words of its name change places': [
    trip('<b>Oban</b> to <b>Mull</b>'),
    trip('<b>Mull</b> to <b>Oban</b>', ''),
  ],
  'the cursor is in one of two nameless fields': [
    '<input it autofocus class="edit">',
    '<input class="x1"><input autofocus class="x2">',
  ],
  'the only nameless field lacks the cursor': ['<input it autofocus class="edit">', '<input class="x1">'],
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
    const show = (html) => {
      document.body.setHTMLUnsafe(html);
      document.querySelector('[autofocus]')?.focus();
    };
    const results = Object.entries(all).map(([name, [before, after]]) => {
      show(before);
      const target = JSON.parse(JSON.stringify(describing.describeTarget(document.querySelector('[it]'))));
      show(after);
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

const book = (title: string, price: string, [item, name, cost] = ['book', 'name', 'price']) =>
  `<div class="${item}"><span class="${name}">${title}</span>${price && `<span class="${cost}">${price}</span>`}</div>`;
const shelf = (...books: string[]) => `<div class="shelf">${books.join('')}</div>`;
const RENAMED = ['x1', 'x2', 'x3'];
const BOOKS = shelf(book('<b it></b>Emma', '5'), book('Kim', '7'));
const RENAMED_BOOKS = box(book('Emma', '5', RENAMED) + book('Kim', '7', RENAMED));
const READ = 'Emma 5, Kim 7';
const CREW = `<div id="crew">${table(['Ada', '<b it>Cy</b>', ''], ['Bea', 'Dot', ''])}</div>`;

const LISTS = {
  'a table beside another': [CREW, CREW + box(table(['X', 'Y', ''], ['Z', 'W', ''])), 'Ada Cy, Bea Dot'],
  'columns change places': [
    CREW,
    '<table><thead><tr><th>Boss<th>Name</thead><tr><td>Cy<td>Ada<tr><td>Dot<td>Bea</table>',
    'Ada Cy, Bea Dot',
  ],
  'two columns have one header': [...Array(2).fill(CREW.replace('Name', 'Boss')), 'Ada Cy, Bea Dot'],
  'a header spans two columns': [
    ...Array(2).fill(
      `<table><thead><tr><th colspan=2>Name<th>Port</thead>${'<tr><td it>A<td>B<td>C'.repeat(2)}</table>`,
    ),
    'A B C, A B C',
  ],
  'a column is gone': [CREW, CREW.replace('Boss', 'Port'), 'target_not_found'],
  'a table of 21 columns gives 20': [
    `<table>${`<tr><td it>${[...Array(21).keys()].join('<td>')}`.repeat(2)}</table>`,
    `<table><tr><td>${[...Array(21).keys()].join('<td>')}</table>`,
    [...Array(20).keys()].join(' '),
  ],
  'new class names': [BOOKS, RENAMED_BOOKS, READ],
  'an item gains a wrapper': [BOOKS, shelf(box(book('Emma', '5')), book('Kim', '7')), READ],
  'an item lacks a field': [BOOKS, shelf(book('Emma', '5'), book('Kim', '')), 'Emma 5, Kim '],
  'new class names, and two such lists': [BOOKS, RENAMED_BOOKS + RENAMED_BOOKS, 'target_ambiguous'],
  'new class names, and only its lookalike is left': [BOOKS + RENAMED_BOOKS, RENAMED_BOOKS, ''],
  'new class names, under another heading': [section('Ours', BOOKS), section('Theirs', RENAMED_BOOKS), ''],
};

test('a list is read after harmless changes, and no other in its place', async ({ page }) => {
  await page.evaluate(script);
  const read = await page.evaluate((cases) => {
    return cases.map(([before, after]) => {
      document.body.setHTMLUnsafe(before);
      const { item, fields, shape } = lists.listAround(document.querySelector('[it]'));
      const places = Object.fromEntries(fields.map(({ name, place }) => [name, place]));
      document.body.setHTMLUnsafe(after);
      try {
        const { items, partOf } = reading.findList(item, fields, { ...shape, fields: places });
        return items
          .map((each) => fields.map((field) => partOf(each, field)?.textContent).join(' '))
          .join(', ');
      } catch (error) {
        return error.code ?? String(error);
      }
    });
  }, Object.values(LISTS));
  const named = (values) => Object.fromEntries(Object.keys(LISTS).map((name, at) => [name, values[at]]));
  expect(named(read)).toEqual(named(Object.values(LISTS).map(([, , expected]) => expected)));
});
