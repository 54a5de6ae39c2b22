// What is watched, as a function of its value. All else on a page changes at each visit.

export interface Visit {
  /** How many real changes there have been. */
  value: number;
  now: Date;
  /** Another at each call. */
  chance(below: number): number;
}

export interface Watched {
  name: string;
  /** What the user clicks. */
  point: string;
  list?: true;
  html(visit: Visit): string;
}

const shuffled = (items: string[], { chance }: Visit): string =>
  items
    .map((item) => ({ item, rank: chance(1000) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item)
    .join('');
const clock = ({ now }: Visit): string => now.toLocaleTimeString('en');
const ago = ({ chance }: Visit): string => `${2 + chance(50)} minutes ago`;
const hashed = ({ chance }: Visit): string => `css-${chance(9e6).toString(36)}1`;
const advert = ({ chance }: Visit): string => `Shoes from $${10 + chance(80)}`;
const late = (html: string, { chance }: Visit): string =>
  `<div id="app" aria-busy="true">Loading…</div><script>setTimeout(() => { app.innerHTML = ${JSON.stringify(html)}; app.ariaBusy = false }, ${chance(2500)})</script>`;
const GOODS = ['Rope', 'Rope ladder', 'Lamp', 'Oar', 'Chart'];
const priced = ({ value }: Visit, name: string): number => 20 + name.length + (name === 'Rope' ? value : 0);
/** Each change adds one, and the oldest drops off. */
const latest = ({ value }: Visit): string[] =>
  [0, 1, 2, 3].map((at) => `Ferry notice ${'ABCDEFGHIJKLMNOPQRSTUVWXYZ'[(value + at) % 26]}`);

export const WATCHED: Watched[] = [
  {
    name: 'price',
    point: '.price',
    html: (v) => `<h1>Lamp</h1><span class="price">$${40 - v.value}.99</span>`,
  },
  {
    name: 'split price',
    point: '#cost',
    html: (v) => `<p id="cost" style="padding:2em">£<b>18</b><sup>${50 + v.value}</sup></p>`,
  },
  {
    name: 'generated classes',
    point: 'dd >> nth=1',
    html: (v) =>
      `<dl><dt>Weight<dd class="${hashed(v)}">2 kg<dt>Price<dd class="${hashed(v)}">1.${200 + v.value},50 €</dl>`,
  },
  {
    name: 'late price',
    point: '.total',
    html: (v) => late(`<p>Total <b class="total">$${90 + v.value}</b></p>`, v),
  },
  {
    name: 'cell',
    point: 'tr:has(td:text-is("Rope")) td >> nth=1',
    html: (v) =>
      `<table><thead><tr><th>Item<th>Price<th>Views</thead><tbody>${shuffled(
        GOODS.map((name) => `<tr><td>${name}<td>${priced(v, name)}<td>${v.chance(99)}`),
        v,
      )}</table>`,
  },
  {
    name: 'card',
    point: '.card:has(h3:text-is("Rope")) .cost',
    html: (v) =>
      `<div>${shuffled(
        GOODS.map(
          (name) => `<div class="card"><h3>${name}</h3><span class="cost">$${priced(v, name)}</span></div>`,
        ),
        v,
      )}</div>`,
  },
  {
    name: 'stock',
    point: '[data-testid=stock]',
    html: (v) => `<p data-testid="stock">${v.value % 2 ? 'In stock' : 'Sold out'}</p>`,
  },
  {
    name: 'status with a clock',
    point: '#state',
    html: (v) => `<p id="state">${v.value} lines closed. Checked ${clock(v)}</p>`,
  },
  {
    name: 'status with an age',
    point: '.build',
    html: (v) => `<p class="build">Build ${700 + v.value} passed ${ago(v)}</p>`,
  },
  {
    name: 'opening time',
    point: '.opens',
    html: (v) => `<p class="opens">Opens at ${7 + (v.value % 5)}:30</p>`,
  },
  { name: 'deadline', point: '.due', html: (v) => `<p class="due">Apply by 2040-05-${10 + v.value}</p>` },
  {
    name: 'auction',
    point: '.bid',
    html: (v) =>
      `<p class="bid">Top bid $${100 + 5 * v.value}, ends in ${1 + v.chance(9)}h ${v.chance(60)}m</p>`,
  },
  {
    name: 'passage with an advert',
    point: 'article',
    html: (v) =>
      `<article style="padding:2em"><p>Returns are free for ${14 + v.value} days.</p><div class="ad-slot">${advert(v)}</div><p>Keep the receipt.</p></article>`,
  },
  {
    name: 'passage with the date',
    point: '#notice',
    html: (v) =>
      `<section id="notice" style="padding:2em"><p>${v.now.toLocaleDateString('en', { dateStyle: 'full' })}</p><p>Pool ${v.value + 1} is closed.</p></section>`,
  },
  {
    name: 'shuffled list',
    point: 'main li >> nth=0',
    list: true,
    html: (v) =>
      `<ul class="news">${shuffled(
        latest(v).map((text) => `<li>${text}</li>`),
        v,
      )}</ul>`,
  },
  {
    name: 'list with ages',
    point: 'main li a >> nth=0',
    list: true,
    html: (v) =>
      `<ul>${latest(v)
        .map((text) => `<li><a href="/?${v.chance(999)}">${text}</a> <small>${ago(v)}</small></li>`)
        .join('')}</ul>`,
  },
  {
    name: 'list with sponsors',
    point: '.job h3 >> text=Ferry >> nth=0',
    list: true,
    html: (v) =>
      `<div class="jobs">${shuffled([...latest(v).map((text) => `<div class="job"><h3>${text}</h3><p>Oban</p></div>`), `<div class="job"><h3>${advert(v)}</h3><p>Sponsored</p></div>`], v)}</div>`,
  },
  {
    name: 'ranked table',
    point: 'td >> nth=1',
    list: true,
    html: (v) =>
      `<table><tbody>${shuffled(
        GOODS.map((name) => `<tr><td>#<td>${name}<td>$${priced(v, name)}`),
        v,
      )
        .split('#')
        .reduce((all, part, at) => all + at + part)}</table>`,
  },
  {
    name: 'late list',
    point: 'main li >> nth=0',
    list: true,
    html: (v) =>
      late(
        `<ol>${latest(v)
          .map((text) => `<li>${text}</li>`)
          .join('')}</ol>`,
        v,
      ),
  },
  {
    name: 'list with twins',
    point: 'main li >> nth=0',
    list: true,
    html: (v) =>
      `<ul id="costs">${shuffled(['<li>Hotel 90</li>', '<li>Tea 2</li>', ...Array(1 + v.value).fill('<li>Taxi 12</li>')], v)}</ul>`,
  },
];

export function pageOf({ name, html }: Watched, visit: Visit): string {
  const banner = visit.chance(2)
    ? `<div class="banner"><p>${advert(visit)}</p><span>Today only</span></div>`
    : '';
  return `<!doctype html><meta charset="utf-8"><title>${name}</title>${banner}<header><time>${clock(visit)}</time>
  <nav><ul><li><a href="/">Home</a><li><a href="/help">Help</a></ul></nav></header><main>${html(visit)}</main>
  <aside class="ads"><p>${advert(visit)}</p></aside><footer><p>${visit.chance(900)} people are here</p></footer>`;
}
