import { type App, type Task, writes } from './task.ts';

const html = (body: string): string =>
  `<!doctype html><html><head><meta charset="utf-8"></head><body>${body}</body></html>`;

const MEMBERS = [
  ['Ada', 'Oban'],
  ['Adam', 'Uig'],
  ['Bea', 'Oban'],
  ['Cy', 'Ada'],
];

const REGISTER: Record<string, string> = {
  '/': `<nav class="menu"><a id="join" href="/new">New member</a></nav><h1>Members</h1>
    <table class="members"><thead><tr><th>Name<th>Port<th></thead><tbody>${MEMBERS.map(
      ([name, port]) =>
        `<tr><td><a class="who" href="/member?${name}">${name}</a><td>${port}<td><form method="post" action="/archive?${name}"><button class="archive">Archive</button></form>`,
    ).join('')}</table>`,
  '/new': `<h1>New member</h1><form method="post" action="/members" class="entry">
    <p><label for="given">Name</label> <input id="given" name="n"></p>
    <p><label>Port <select class="port" name="p"><option>Oban<option>Uig<option>Wick</select></label></p>
    <fieldset><legend>Plan</legend>${['Day', 'Month', 'Year'].map((plan) => `<label><input type="radio" name="plan" value="${plan}"> ${plan}</label>`).join('')}</fieldset>
    <button class="create">Create</button></form>`,
  '/member': ['Home', 'Work']
    .map(
      (
        kind,
      ) => `<section class="address"><h2>${kind}</h2><form method="post"><input type="hidden" name="kind" value="${kind}">
    <label>Town <input class="town" name="town"></label> <button class="keep">Save</button></form></section>`,
    )
    .join(''),
};

/** Forms and tables, with a page load for every step. */
const register: App = {
  name: 'Register',
  rows: 'tr, section',
  names: 'menu join members who archive entry given port create address town keep'.split(' '),
  serve: (path, { method }) =>
    method === 'POST' ? html('<p role="status">Saved</p>') : REGISTER[path] && html(REGISTER[path]),
  state: writes,
};

const SHOP = `<style>.card{border:1px solid;margin:8px;padding:8px}.icon{width:24px;height:24px}.buy,.choice{cursor:pointer}</style>
<input id="find" placeholder="Find"><div class="cards"></div>
<dialog class="ask"><p>How many?</p><input class="amount" type="number" aria-label="Amount"> <button class="confirm">Add</button> <button>Cancel</button></dialog>
<script>
  const tell = (path) => fetch(path, { method: 'POST' });
  const dialog = document.querySelector('.ask');
  let chosen;
  function draw(filter) {
    const names = ['Rope', 'Rope ladder', 'Lamp', 'Oar', 'Chart', 'Flask'].filter((name) => name.toLowerCase().includes(filter));
    document.querySelector('.cards').innerHTML = names.map((name) => \`<div class="card" data-name="\${name}"><div class="title">\${name}</div><div class="cost">£\${name.length}</div>
      <button class="icon star" aria-label="Star \${name}"></button><button class="more">Add</button> <span class="buy">Reserve</span></div>\`).join('');
  }
  draw('');
  addEventListener('input', ({ target }) => target.matches('#find') && draw(target.value));
  addEventListener('click', ({ target }) => {
    const name = target.closest('[data-name]')?.dataset.name;
    if (target.matches('.star')) tell('/star?' + name);
    if (target.matches('.buy')) tell('/reserve?' + name);
    if (target.matches('.more')) { chosen = name; dialog.showModal(); }
    if (target.matches('.confirm')) { tell('/basket?' + chosen + '=' + document.querySelector('.amount').value); dialog.close(); }
  });
</script>`;

/** One page of cards that are plain boxes, drawn by a script. */
const shop: App = {
  name: 'Shop',
  rows: '[data-name]',
  names: 'find cards card title cost icon star more buy ask amount confirm'.split(' '),
  serve: (path) => (path === '/' ? html(SHOP) : ''),
  state: (page, received) => decodeURIComponent(writes(page, received)),
};

export const ownTasks: Task[] = [
  {
    app: register,
    name: 'create',
    taught: { name: 'Dot', port: 'Uig', plan: 'Month' },
    replayed: { name: 'Eli', port: 'Wick', plan: 'Year' },
    moves: ({ name, port, plan }) => [
      { act: 'click', css: '#join' },
      { act: 'type', css: '#given', text: name },
      { act: 'choose', css: '.port', text: port },
      { act: 'click', css: `[value=${plan}]` },
      { act: 'click', css: '.create' },
    ],
    expected: ({ name, port, plan }) => `POST /members n=${name}&p=${port}&plan=${plan}`,
  },
  {
    app: register,
    name: 'archive',
    taught: { name: 'Bea' },
    replayed: { name: 'Ada' },
    moves: ({ name }) => [{ act: 'click', css: '.archive', row: name }],
    expected: ({ name }) => `POST /archive?${name}`,
  },
  {
    app: register,
    name: 'second of two forms',
    taught: { name: 'Bea', town: 'Perth' },
    replayed: { name: 'Adam', town: 'Troon' },
    moves: ({ name, town }) => [
      { act: 'click', css: '.who', row: name },
      { act: 'type', css: '.town', row: 'Work', text: town },
      { act: 'click', css: '.keep', row: 'Work' },
    ],
    expected: ({ name, town }) => `POST /member?${name} kind=Work&town=${town}`,
  },
  {
    app: shop,
    name: 'star',
    taught: { item: 'Lamp' },
    replayed: { item: 'Rope' },
    moves: ({ item }) => [{ act: 'click', css: '.star', row: item }],
    expected: ({ item }) => `POST /star?${item}`,
  },
  {
    app: shop,
    name: 'find and reserve',
    taught: { query: 'r', item: 'Chart' },
    replayed: { query: 'fl', item: 'Flask' },
    moves: ({ query, item }) => [
      { act: 'type', css: '#find', text: query },
      { act: 'click', css: '.buy', row: item },
    ],
    expected: ({ item }) => `POST /reserve?${item}`,
  },
  {
    app: shop,
    name: 'add in a dialog',
    taught: { item: 'Oar', amount: '2' },
    replayed: { item: 'Rope ladder', amount: '5' },
    moves: ({ item, amount }) => [
      { act: 'click', css: '.more', row: item },
      { act: 'type', css: '.amount', text: amount },
      { act: 'click', css: '.confirm' },
    ],
    expected: ({ item, amount }) => `POST /basket?${item}=${amount}`,
  },
];
