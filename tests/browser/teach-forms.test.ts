import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { diskFolder } from '../support/bridge.ts';
import { test } from '../support/fixtures.ts';
import { CONFIRMED, exported, html, open } from '../support/teaching.ts';

const packed = (path) => readFileSync(join(import.meta.dirname, '../../node_modules', path), 'utf8');
const library = (...paths) =>
  paths
    .map((path) =>
      path.endsWith('.css') ? `<style>${packed(path)}</style>` : `<script>${packed(path)}</script>`,
    )
    .join('');
const sent = (page) => page.evaluate(() => window.sent);

const TRIP =
  html(`${library('jquery/dist/jquery.min.js', 'select2/dist/js/select2.min.js', 'select2/dist/css/select2.min.css', 'flatpickr/dist/flatpickr.min.js', 'flatpickr/dist/flatpickr.min.css')}
<form><p><label for="city">City</label> <select id="city" name="city" style="width:12em"></select>
<p><label>Day <input id="day" name="day"></label>
<p><label><input type="checkbox" name="hotel"> Hotel</label>
<p><label>Note <input name="note"></label>
<p><button>Book</button></form><div id="answer"></div>
<script>
  window.sent = [];
  $('#city').select2({ data: ['Berlin', 'Bern', 'Oslo', 'Porto', 'Porto Alegre'] });
  flatpickr('#day', { dateFormat: 'd.m.Y', defaultDate: '15.04.2031' });
  document.forms[0].onsubmit = (event) => {
    event.preventDefault();
    const trip = Object.fromEntries(new FormData(event.target));
    if (trip.city === 'Bern') return answer.innerHTML = '<p class="error">No trips to Bern this year</p>';
    sent.push(Object.values(trip).join());
    answer.innerHTML = '<p role="status">Booked</p><p>Reference <b id="reference">00' + sent.length + '</b>';
    event.target.note.value = '';
  };
</script>`);

test('pickers become parameters, a result becomes a column, and a table shows what it will send', async ({
  extension,
  site,
}) => {
  const { page, panel, chat, steps, ...user } = await open(extension, site, TRIP);
  await user.teach();
  await page.locator('.select2-selection').click();
  await page.keyboard.type('os');
  await page.getByRole('option', { name: 'Oslo' }).last().click();
  await page.getByLabel('Day').click();
  await page.getByLabel('April 20, 2031').click();
  await page.getByLabel('Hotel').click();
  await page.getByLabel('Note').click();
  await page.keyboard.type('Early');
  await page.getByRole('button', { name: 'Book' }).click();
  await user.point('Read a result', page.locator('#reference'));
  await panel.getByText('Read {reference}, here “001”').waitFor();
  await chat.button('Finish').click();
  await chat.button('Edit step 5').click();
  await panel.getByLabel(/^Optional/).check();
  await user.save('book');

  await chat.button('Run over a table').click();
  await panel
    .getByLabel('Rows')
    .fill(
      'Trips\n\nNOTE;Hotel;Day;City\n;no;01/06/2031;porto\nLate;yes;02/03/2031;Bern\nLast;x;05/06/2031;Berlin',
    );
  await chat.button('Run for each row').click();
  await panel.getByRole('alert').getByText('Say what 01/06/2031 means.').waitFor();
  await panel.getByLabel('01/06/2031 means').selectOption({ label: 'June 1, 2031' });
  await panel.getByRole('row', { name: /porto 2031-06-01 false/ }).waitFor();
  await chat.button('Run for each row').click();
  await chat.button('Allow once').click();
  await panel.getByText('2 of 3 done').waitFor();
  await chat.idle();
  await panel.getByRole('listitem').getByText('The site says: “No trips to Bern this year”').waitFor();
  expect((await sent(page)).slice(1)).toEqual(['Porto,01.06.2031,', 'Berlin,05.06.2031,on,Last']);

  await chat.button('Change its values').click();
  await panel.getByLabel('City', { exact: true }).fill('Porto Alegre');
  await user.run();
  await panel.getByText('3 of 3 done').waitFor();
  expect((await sent(page)).slice(3)).toEqual(['Porto Alegre,02.03.2031,on,Late']);
  expect((await exported(panel, 'Export CSV')).match(/'00\d/g)).toEqual(["'002", "'004", "'003"]);
});

test('an upload, a hover menu and the page’s own questions are replayed', async ({ extension, site }) => {
  const { page, panel, chat, steps, ...user } = await open(
    extension,
    site,
    html(`<label>Receipt <input type="file"></label>
    <div id="menu" style="position:relative;width:8em"><a href="#">More</a><ul hidden style="position:absolute;margin:0"><li><button>File it</button></ul></div><p role="status" style="margin-top:4em"></p>
    <script>
      window.sent = [];
      const list = document.querySelector('ul');
      menu.onmouseenter = () => (list.hidden = false);
      menu.onmouseleave = () => (list.hidden = true);
      document.querySelector('button').onclick = async () => {
        const folder = prompt('Which folder?');
        list.hidden = true;
        if (folder) sent.push(folder + ' ' + (await document.querySelector('input').files[0].text()));
        document.querySelector('p').textContent = 'Filed';
      };
    </script>`),
  );
  const file = (name) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(`in ${name}`) });
  await user.teach();
  page.once('dialog', (dialog) => dialog.accept('Taxis'));
  const { root } = await diskFolder({ 'one.txt': 'in one.txt' });
  await page.getByLabel('Receipt').setInputFiles(join(root, 'one.txt'));
  await page.getByText('More').hover();
  await page.getByText('File it').click();
  await page.getByText('Filed').click({ button: 'right' });
  await panel.getByText('Not recorded: a right or middle click.').waitFor();
  await user.finish(4);
  expect((await steps()).slice(1)).toEqual([
    'Set the field “Receipt” to {receipt}',
    'Hover over the link “More”',
    'Click the button “File it”, and answer {answer} to “Which folder?”',
  ]);
  await user.save('file');
  await page.mouse.move(600, 500);
  await page.reload();
  await panel.getByRole('form', { name: 'file' }).locator('[type=file]').setInputFiles(file('two.txt'));
  await user.run({ Answer: 'Meals' });
  await panel.getByText('Upload two.txt').waitFor();
  await chat.button('Allow once').click();
  await chat.shows(CONFIRMED);
  expect(await sent(page)).toEqual(['Meals in two.txt']);
});

test('a question in a frame is recorded with its answer, and a cancelled press is not', async ({
  extension,
  site,
}) => {
  site.pages['/inner'] = `<button onclick="confirm('Drop all?')">Drop</button>
    <button onclick="if (confirm('File it?')) this.after('Filed')">File</button>`;
  const { page, steps, ...user } = await open(
    extension,
    site,
    html(
      `<button onclick="this.after(Object.assign(document.createElement('iframe'), { src: '/inner' }))">Edit</button>`,
    ),
  );
  await user.teach();
  await page.getByRole('button', { name: 'Edit' }).click();
  const frame = page.frameLocator('iframe[src="/inner"]');
  await frame.getByText('Drop').waitFor();
  await page.frame({ url: /inner/ }).waitForLoadState();
  page.once('dialog', (dialog) => dialog.dismiss());
  await frame.getByText('Drop').click();
  page.once('dialog', (dialog) => dialog.accept());
  await frame.getByRole('button', { name: 'File' }).click();
  await user.finish(3);
  expect((await steps()).slice(1)).toEqual([
    'Click the button “Edit”',
    expect.stringMatching(/^Click the button “File”.*“File it\?”/),
  ]);
});

test('a drag takes the card that it is asked for', async ({ extension, site }) => {
  const { page, panel, chat, steps, ...user } = await open(
    extension,
    site,
    html(`${library('sortablejs/Sortable.min.js')}<style>section{float:left;width:40%}ul{min-height:15em}li{padding:1em}</style>
    <section><h2>To do</h2><ul><li>Pack<li>Paint<li>Post</ul></section><section><h2>Done</h2><ul id="done"></ul></section>
    <script>for (const list of document.querySelectorAll('ul')) Sortable.create(list, { group: 'cards' })</script>`),
  );
  await user.teach();
  await page.getByText('Paint').dragTo(page.locator('#done'), { steps: 10 });
  await user.finish(2);
  await user.save('finish');
  await page.reload();
  await user.run({ Item: 'Post' });
  await expect.poll(() => page.locator('#done li').allInnerTexts()).toEqual(['Post']);
  await chat.idle();
});

test('steps go on in the tab that the page opens', async ({ extension, site }) => {
  site.pages['/new'] = html(
    '<form action="/saved"><label>Name <input name="name"></label><button>Save</button></form>',
  );
  site.pages['/saved'] = html('<p role="status">Saved</p>');
  const { page, panel, chat, steps, ...user } = await open(
    extension,
    site,
    html('<a href="/new" target="_blank">New</a>'),
  );
  await user.teach();
  const opening = page.waitForEvent('popup');
  await page.getByText('New').click();
  const opened = await opening;
  await opened.locator('[data-sidelong=recording]').waitFor();
  await opened.getByLabel('Name').click();
  await opened.keyboard.type('Ada');
  await opened.getByText('Save').click();
  await opened.getByText('Saved').waitFor();
  await user.finish(5);
  await user.save('add');
  await user.run({ Name: 'Bea' });
  await expect
    .poll(() => site.requests.filter((url) => url.startsWith('/saved')))
    .toEqual(['/saved?name=Ada', '/saved?name=Bea']);
});

test('a text that was there before, or that an error page echoes, proves nothing', async ({
  extension,
  site,
}) => {
  const form = html(
    '<form action="/saved"><label>Name <input name="name"></label><button>Save</button></form><p>Cy</p>',
  );
  site.pages['/saved'] = html(
    '<script>document.write("<p>" + new URL(location).searchParams.get("name"))</script>',
  );
  const { page, panel, chat, ...user } = await open(extension, site, form);
  await user.teach();
  await page.getByLabel('Name').click();
  await page.keyboard.type('Adaline');
  await page.getByText('Save').click();
  await page.waitForURL('**/saved*');
  await user.finish(3);
  await expect.poll(() => panel.getByLabel('Text to check').inputValue()).toBe('{name}');
  await user.save('add');

  site.pages['/saved'] = { status: 422, body: html('<h1>Sorry</h1><p>Bea is on the list of another team') };
  await user.run({ Name: 'Bea' });
  await chat.shows(/The site says: “HTTP 422. Sorry Bea is on the list of another team”/);

  site.pages['/saved'] = html('<p>Come back later');
  await chat.button('New chat').click();
  await chat.button('Add').click();
  await user.run({ Name: 'Dot' });
  await chat.shows(/The page does not show “Dot”/);

  site.pages['/'] = form.replace('<form', '<form onsubmit="return false"');
  await chat.button('New chat').click();
  await chat.button('Add').click();
  await user.run({ Name: 'Cy' });
  await chat.shows(/does not show that this worked/);
  expect(await chat.log.getByText(CONFIRMED).count()).toBe(0);
});

test('a required field that is emptied after saving, or a red amount in the new row, is no refusal', async ({
  extension,
  site,
}) => {
  const form = html(`<form><label>Name <input required minlength="3"></label></form><ul></ul><script>
    document.forms[0].onsubmit = (event) => {
      event.preventDefault();
      const [field] = event.target;
      document.querySelector('ul').insertAdjacentHTML('beforeend', '<li>' + field.value + ' <b class="text-danger">−5</b>');
      field.value = '';
    };</script>`);
  const { page, chat, ...user } = await open(extension, site, form);
  await user.teach();
  await page.getByLabel('Name').click();
  await page.keyboard.type('Adaline');
  await page.keyboard.press('Enter');
  await user.finish(3);
  await user.save('add');
  await user.run({ Name: 'Beatrix' });
  await chat.log.getByText(CONFIRMED).waitFor();

  await page.getByLabel('Name').evaluate((field) => field.setAttribute('pattern', '\\D+'));
  await chat.button('New chat').click();
  await chat.button('Add').click();
  await user.run({ Name: '123' });
  await chat.shows(/The site says: “Name: Please match/);
});

test('a list keeps equal rows, lines up spanned cells and waits for a slow feed, and can be reopened, renamed and deleted', async ({
  extension,
  site,
}) => {
  const { page, panel, chat, ...user } = await open(
    extension,
    site,
    html(`<table><thead><tr><th>Who<th>What<th>Amount</thead><tbody>
    <tr><td>Cy<td>Bus<td>3.00<tr><td rowspan="2">Ada<td>Taxi<td>12.50<tr><td>Refund<td>−12.50<tr><td>Bea<td>Tea<td>2.00<tr><td>Bea<td>Tea<td>2.00</table>
    <script>window.load = () => {
      document.querySelector('table').ariaBusy = 'true';
      setTimeout(() => {
        document.querySelector('tbody').insertAdjacentHTML('beforeend', '<tr><td>Dot<td>Map<td>7.00');
        document.querySelector('table').ariaBusy = 'false';
      }, 5000);
    }</script>`),
  );
  await user.teach();
  await user.point('Collect a list', page.getByText('Bus'));
  await user.finish(2);
  await user.save('costs');
  await page.evaluate(() => window.load());
  await user.run();
  await panel.getByText('6 items').waitFor();
  await chat.idle();
  expect((await exported(panel, 'Export CSV')).replaceAll('"', '').trim().split('\r\n').slice(2)).toEqual([
    'Ada,Taxi,12.50',
    'Ada,Refund,-12.50',
    'Bea,Tea,2.00',
    'Bea,Tea,2.00',
    'Dot,Map,7.00',
  ]);

  await chat.button('Close').click();
  await chat.button('Open the table').click();
  await chat.button('Rename or delete').click();
  await panel.getByLabel('Name', { exact: true }).fill('March');
  await chat.button('Save').click();
  await chat.button('Rename or delete').click();
  await chat.button('Delete').click();
  await panel.getByText('Results of March').waitFor({ state: 'detached' });
  await chat.button('Undo').click();
  await panel.getByText('Results of March').waitFor();

  await chat.button('Close').click();
  await chat.button('New chat').click();
  await chat.button('Costs').click();
  await chat.button('Rename or delete it').click();
  await chat.button('Delete').click();
  await chat.button('Costs').waitFor({ state: 'detached' });
  await chat.button('Undo').click();
  await chat.button('Costs').waitFor();
});
