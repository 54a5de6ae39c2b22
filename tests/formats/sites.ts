import { SAMPLE_PAGES } from '../support/sample-pages.ts';

// Samples name their sites, so these have fixed origins, which the browser answers itself.

export const WALKS = 'https://walks.example';
export const TIDES = 'https://tides.example';
export const SHOP = 'http://shop.localhost';

const html = (title: string, body: string) =>
  `<!doctype html><meta charset="utf-8"><title>${title}</title>${body}`;
const sailings = Array.from(
  { length: 120 },
  (_, n) => `<p>Sailing ${n} leaves Oban when the tide allows it.</p>`,
);

const NOTE = '<p>Our café on the pier opens an hour before the first boat, and serves soup all day.</p>';

/** Released samples hold actions that were taught on the page of walks, so it must stay as it is. */
const PAGES = {
  [`${WALKS}/`]: html(
    'Walks',
    `<h1>Walks</h1><form><label>Place <input name="place"></label>
    <label>Pace <select><option>Easy<option>Brisk</select></label><button>Add</button></form><ul></ul>
    <label>Password <input type="password"></label>
    <script>
      const form = document.forms[0];
      const add = (place, pace) => {
        const row = document.querySelector('ul').appendChild(document.createElement('li'));
        row.innerHTML = '<b></b> <i></i> <button>Drop</button>';
        row.children[0].textContent = place;
        row.children[1].textContent = pace;
        row.children[2].onclick = () => row.remove();
      };
      for (const place of ['Iona', 'Skye', 'Tiree']) add(place, 'Easy');
      form.onsubmit = (event) => { event.preventDefault(); add(form[0].value, form[1].value); form.reset(); };
    </script>`,
  ),
  [`${TIDES}/`]: SAMPLE_PAGES['/tides'],
  [`${TIDES}/sailings`]: html(
    'Sailings',
    `<main><h1>Sailings</h1>${sailings.join('')}</main><aside>${NOTE.repeat(4)}</aside>`,
  ),
  [`${TIDES}/film`]: html(
    'A film of the tide',
    `<main><h1>A film of the tide</h1><p>It was made in the harbour, over one day in spring.</p>
    <video controls><track kind="captions" src="/film.vtt"></video><video controls></video>
    <iframe src="${WALKS}/bees" width="600" height="400"></iframe></main>`,
  ),
  [`${TIDES}/film.vtt`]: 'WEBVTT\n\n01:05.000 --> 01:09.000\nHigh water at last.',
  [`${WALKS}/bees`]: SAMPLE_PAGES['/bees'],
};

export function serveSites(context) {
  return context.route(/^https:\/\/(?:walks|tides)\.example\//, (route) => {
    const url = route.request().url();
    const contentType = url.endsWith('.vtt') ? 'text/vtt' : 'text/html';
    return route.fulfill({ status: PAGES[url] ? 200 : 404, contentType, body: PAGES[url] ?? '' });
  });
}

/** Gives the test's site, with the built widget, the origin that the samples name. */
export async function serveShop(page, site, attributes = '') {
  site.pages['/'] =
    `${site.pages['/tides']}<script src="/widget/sidelong.js" data-storage-key="help" data-open ${attributes}></script>`;
  site.pages['/empty'] = '';
  await page.route(`${SHOP}/**`, (route) =>
    route.continue({ url: site.url(new URL(route.request().url()).pathname) }),
  );
}
