// Apps of the `tasks` benchmark that have pickers, a grid, dragging and the browser's own dialogs.
import { readFile } from 'node:fs/promises';
import { readPage } from '../tasks/apps/page.ts';
import { loadPackage, packageFile } from '../tasks/packages.ts';
import type { App, Task } from './task.ts';

function pageApp(file: string, app: Omit<App, 'serve' | 'state'>, describe: (model) => string): App {
  return {
    ...app,
    async serve(path): Promise<string | undefined> {
      if (path === '/')
        return (await readPage(file)).replace(
          '<head>',
          '<head><script>autosave = (read) => (model = read)</script>',
        );
      const found = packageFile(path.slice(1));
      return found && readFile(found, 'utf8');
    },
    state: async (page) => describe(await page.evaluate(() => globalThis.model())),
  };
}

const form = pageApp(
  'form.html',
  {
    name: 'select2 and flatpickr',
    rows: 'tr',
    popups: '.select2-dropdown, .flatpickr-calendar',
    names: ['city', 'due', 'note'],
  },
  ({ city, due, hotel, note }) => [city, due, hotel, note].join(),
);

const board = pageApp('board.html', { name: 'SortableJS', rows: 'li', names: [] }, (cards) =>
  [cards.Done.toSorted(), cards.Doing.toSorted()].join('|'),
);

const grid = pageApp(
  'grid.html',
  { name: 'AG Grid', rows: '.ag-row', drawn: '.ag-row', names: [] },
  ({ orders }) =>
    Object.values(orders)
      .filter(({ order, status, quantity }) => (status === 'Shipped') !== (order % 4 === 0) || quantity > 99)
      .map(({ order, quantity }) => (quantity > 99 ? `${order} ${quantity}` : order))
      .join(),
);

const PAGES = ['Fax machine', 'Opening hours', 'Travel policy'];
let wikiFile: Promise<string>;

/** The edition that is one file. */
async function buildWiki(): Promise<string> {
  const tw = loadPackage('tiddlywiki').TiddlyWiki();
  tw.boot.argv = [packageFile('tiddlywiki/editions/empty')];
  await new Promise((resolve) => tw.boot.boot(resolve));
  for (const title of PAGES) tw.wiki.addTiddler({ title, text: `All about the ${title.toLowerCase()}.` });
  tw.wiki.addTiddler({ title: '$:/DefaultTiddlers', text: tw.utils.stringifyList(PAGES) });
  tw.wiki.addTiddler({ title: '$:/config/AnimationDuration', text: '0' });
  return tw.wiki.renderTiddler('text/plain', '$:/core/save/all');
}

const wiki: App = {
  name: 'TiddlyWiki',
  rows: '.tc-tiddler-frame',
  drawn: '.tc-tiddler-frame',
  names: [],
  serve(path): Promise<string> | undefined {
    wikiFile ??= buildWiki();
    return path === '/' ? wikiFile : undefined;
  },
  state: (page) =>
    page.evaluate(() => globalThis.$tw.wiki.filterTiddlers('[!is[system]!is[draft]sort[]]').join()),
};

const inWords = (day: string): string =>
  new Date(day).toLocaleDateString('en', { dateStyle: 'long', timeZone: 'UTC' });

export const officeTasks: Task[] = [
  {
    app: form,
    name: 'city',
    taught: { city: 'Oslo' },
    replayed: { city: 'Bern' },
    moves: ({ city }) => [
      { act: 'click', css: '.select2-selection--single' },
      { act: 'type', css: '.select2-dropdown input', text: city },
      { act: 'click', css: `.select2-results__option:text-is("${city}")` },
      { act: 'click', css: '[name=hotel]' },
      { act: 'click', css: '[type=submit]' },
    ],
    expected: ({ city }) => `${city},2031-04-15,false,`,
  },
  {
    app: form,
    name: 'date',
    taught: { due: '2031-04-22', note: 'Fares rise' },
    replayed: { due: '2031-04-09', note: 'Few seats' },
    moves: ({ due, note }) => [
      { act: 'click', css: '#due' },
      { act: 'click', css: `.open [aria-label="${inWords(due)}"]:text("${Number(due.slice(8))}")` },
      { act: 'type', css: '#note', text: note },
      { act: 'click', css: '[type=submit]' },
    ],
    expected: ({ due, note }) => `Berlin,${due},true,${note}`,
  },
  {
    app: board,
    name: 'drag',
    taught: { card: 'Tell the bank' },
    replayed: { card: 'Hire the van' },
    moves: ({ card }) => [{ act: 'drag', css: 'li', row: card, text: 'section:has-text("Done") ul' }],
    expected: ({ card }) => `${[card, 'Sign the lease'].sort()}|Pack the archive,Paint the hall`,
  },
  {
    app: grid,
    name: 'ship',
    taught: { order: '1002' },
    replayed: { order: '1005' },
    moves: ({ order }) => [
      { act: 'click', css: '[type=checkbox]', row: order },
      { act: 'click', css: '#ship' },
    ],
    expected: ({ order }) => order,
  },
  {
    app: grid,
    name: 'edit a cell',
    taught: { order: '1003', quantity: '120' },
    replayed: { order: '1006', quantity: '340' },
    moves: ({ order, quantity }) => [
      { act: 'dblclick', css: '[col-id=quantity]', row: order },
      { act: 'type', css: '[col-id=quantity] input', row: order, text: quantity },
      { act: 'press', css: '[col-id=quantity] input', row: order, text: 'Enter' },
    ],
    expected: ({ order, quantity }) => `${order} ${quantity}`,
  },
  {
    app: wiki,
    name: 'create',
    taught: { title: 'Parking' },
    replayed: { title: 'Keys' },
    moves: ({ title }) => [
      { act: 'click', css: '.tc-page-controls [class*=new-tiddler]' },
      { act: 'type', css: 'input.tc-titlebar', text: title },
      { act: 'click', css: 'button[class*="Buttons%2Fsave"]:not([class*=wiki])' },
    ],
    expected: ({ title }) => [...PAGES, title].sort().join(),
  },
  {
    app: wiki,
    name: 'delete',
    taught: { title: 'Fax machine' },
    replayed: { title: 'Opening hours' },
    moves: ({ title }) => [
      { act: 'click', css: 'button[class*="Buttons%2Fedit"]', row: title },
      { act: 'click', css: 'button[class*="Buttons%2Fdelete"]' },
    ],
    expected: ({ title }) => PAGES.filter((each) => each !== title).join(),
  },
];
