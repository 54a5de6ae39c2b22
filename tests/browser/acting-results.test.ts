import { readFile } from 'node:fs/promises';
import { expect } from 'vitest';
import { primitive, refIn, runTurn } from '../support/agent.ts';
import { chatIn } from '../support/chat.ts';
import { test as base } from '../support/fixtures.ts';

const fixture = (name: string) => readFile(new URL(`fixtures/acting/${name}`, import.meta.url), 'utf8');
const click = (ref: string, more = {}) => primitive('pointer.click', { ref, ...more });
const fill = (values: object) =>
  primitive('form.fill', { fields: Object.entries(values).map(([ref, value]) => ({ ref, value })) });

/** `open(name)` shows a fixture, or the given HTML, beside the panel. */
const test = base.extend({
  open: ({ extension, model, site }, use) =>
    use(async (name: string, html?: string) => {
      site.pages[`/${name}`] = html ?? (await fixture(name));
      await extension.chooseModel(model.baseUrl, { contextTokens: 100_000 });
      const page = await extension.openTab(site.url(`/${name}`));
      const panel = await extension.openPanel(page);
      return { page, panel, chat: chatIn(panel), turn: (...steps) => runTurn(panel, model, ...steps) };
    }),
});

test('typing sends keys, reads the value back and shows the suggestions', async ({ open }) => {
  const { page, turn } = await open('keyup-suggest.html');
  const { results, approvals } = await turn(
    primitive('text.insert', { ref: 'Station', text: 'Kes' }),
    click('Keswick'),
  );
  expect(results[0]).toContain('"value":"Kes"');
  expect(results[0]).toMatch(/\+ \[\w+\] button "Keswick"/);
  expect(results[0]).not.toContain('Kendal');
  expect(await page.locator('#o').textContent()).toBe('Keswick');
  expect(approvals).toHaveLength(1);
});

test('an editor with an EditContext takes text, by paste or by its own event', async ({ open }) => {
  const { page, turn } = await open('edit-context.html');
  const append = (text) => primitive('text.insert', { ref: 'Query editor', text });
  const { results } = await turn(append('old'), fill({ 'Query editor': 'select' }), async () => {
    await page.evaluate(`addEventListener('paste', (event) => event.stopPropagation(), true)`);
    return append(' 1');
  });
  expect(await page.evaluate('e.editContext.text')).toBe('select 1');
  expect(results[2]).toContain('= "select 1"');
});

test('a div with only a listener is clicked by its ref or its text', async ({ open }) => {
  const { page, turn } = await open('plain-div.html');
  const { results } = await turn(
    ['page.snapshot'],
    ([outline]) => click(refIn(outline, 'No extra bag')),
    primitive('pointer.click', { locator: { text: 'No extra bag' } }),
    click('One extra bag'),
    fill({ 'Window seat': true }),
  );
  expect(await page.evaluate('[out, c.checked]')).toEqual(['dde', true]);
  expect(results[1]).toContain('Nothing changed');
});

test('arrow keys step a slider and a number, or say that nothing changed', async ({ open }) => {
  const { page, turn } = await open('picker.html');
  const press = (ref, key) => primitive('keyboard.press', { ref, key });
  const { results } = await turn(
    press('Rooms', 'ArrowRight'),
    press('Nights', 'ArrowUp'),
    press('Arrival', 'ArrowUp'),
    click('Arrival'),
    click('14'),
  );
  expect(await page.evaluate('[r.value, n.value, a.value]')).toEqual(['3', '4', '2031-05-14']);
  expect(results[1]).toMatch(/~ \[\w+\] spinbutton "Nights" = "4"/);
  expect(results[2]).toContain('Nothing changed');
});

test('icons are told apart, and the bin counts as deleting', async ({ open }) => {
  const { page, turn } = await open('icon-buttons.html');
  const { results, approvals } = await turn(
    ['page.snapshot'],
    click('pencil icon'),
    click('trash icon'),
    click('pencil icon'),
  );
  expect(results[0]).toMatch(/row "Beans"\n \[\w+\] button "pencil icon"\n \[\w+\] button "trash icon"/);
  expect(approvals).toEqual([expect.stringContaining('pencil icon'), expect.stringContaining('trash icon')]);
  expect(await page.evaluate('out')).toBe('edit');
});

test('a result names the tab that a link or a script opens, and shows it', async ({ open }) => {
  const { turn } = await open('new-tab.html');
  const { results } = await turn(click('Order 77'), click('Show label'));
  expect(results[0]).toMatch(/opened tab \d+.*Opened \?order=77/s);
  expect(results[1]).toMatch(/opened tab \d+.*Opened \?label=77/s);
});

test('the user answers a confirm, and an alert is read and closed', async ({ open, model }) => {
  const { page, chat, turn } = await open('native-confirm.html');
  const native = [];
  page.on('dialog', (dialog) => native.push(dialog.message()));
  model.reply({ toolCalls: [{ name: 'pointer_click', arguments: click('Archive')[1] }] }, 'Left alone.');
  await chat.ask('Archive it');
  await chat.button('Allow once').click();
  await page.context().pages().at(-1).getByText('Move this draft to the archive?').waitFor();
  await chat.button('Deny').click();
  await chat.shows('Left alone.');
  await chat.idle();
  expect(model.requests.at(-1).messages.at(-1).content).toMatch(/Move this draft.*denied/);
  expect(await page.locator('#o').textContent()).toBe('In drafts');

  const { results } = await turn(click('Check'), click('Archive'));
  expect(results[0]).toContain('Enter a title first.');
  expect(results[1]).toMatch(/the user answered OK.*\+ "Archived"/s);
  expect(native).toEqual([]);
  expect(await page.evaluate('String(confirm)')).toContain('function confirm()');
});

test('a prompt gets only the text that the user has seen, and a step that did more is not repeated unseen', async ({
  open,
}) => {
  const { page, turn } = await open(
    'ask',
    `<button onclick="o.textContent = prompt('Name?') ?? o.textContent">Name</button><p id=o>None</p>
    <button onclick="n.textContent++; confirm('Again?')">Count</button><p id=n>0</p>`,
  );
  const { results, approvals } = await turn(click('Name'), click('Name', { answer: 'Orla' }), click('Count'));
  expect(results[0]).toContain('"answer"');
  expect(approvals[1]).toContain('Orla');
  expect(await page.locator('p').allTextContents()).toEqual(['Orla', '1']);
  expect(results[2]).toContain('take it again');
});

const BOOKING = `<title>Ferry</title><form action="/booked"><label>Name <input name=who required></label>
  <label>Port <select name=port onchange="setTimeout(() => pier.add(new Option('North')), 200)"><option>Oban<option>Mull</select></label>
  <label>Pier <select name=pier id=pier></select></label><label>Day <input type=date name=day></label>
  <label><input type=radio name=deck value=1 checked>Upper</label><label><input type=radio name=deck value=2>Lower</label>
  <label><input type=checkbox name=car checked>Car</label><button>Next</button></form>`;

test('a task takes two requests: the first has the outline, and the second all that came of its calls', async ({
  open,
  model,
  site,
}) => {
  site.pages['/booked'] =
    '<h1>Sailings</h1><script>setTimeout(() => document.body.append("At nine"), 100)</script>';
  const { page, chat } = await open('book', `${BOOKING}${'<p>Terms of carriage.'.repeat(30)}`);
  const values = {
    Name: 'Ada',
    Port: 'Mull',
    Pier: 'North',
    Day: '2031-05-14',
    Upper: 'Lower',
    Car: 'false',
  };
  const calls = [click('Next'), fill(values), click('Next'), click('Missing'), click('Sailings')];
  model.reply(
    {
      toolCalls: calls.map(([name, args]) => ({
        name,
        arguments: { ...args, policy_exception_report: 'no map' },
      })),
    },
    'Booked.',
  );
  await chat.ask('Book Ada on the ferry');
  await chat.button('Allow once').click();
  await chat.shows('Booked.');

  const [first, second] = model.requests;
  expect(first.messages[1].content).toMatch(/Ferry\n.*\/book\n.*\n \[\w+\] textbox "Name" required/);
  expect(page.url()).toBe(site.url('/booked?who=Ada&port=Mull&pier=North&day=2031-05-14&deck=2'));
  const results = second.messages.slice(3).map(({ content }) => content);
  expect(results[0]).toContain('refused at textbox "Name": Please fill');
  expect(results[1]).toContain('["Ada","Mull","North","2031-05-14","Lower",false]');
  expect(results[2]).toMatch(/heading "Sailings"\n"At nine"/);
  expect(results.slice(3)).toEqual([
    expect.stringContaining('Nothing matches'),
    'Not run: an earlier call failed.',
  ]);
  expect(JSON.stringify(second.messages)).not.toContain('Terms of carriage');
  expect([second.tools, second.messages[0]]).toEqual([first.tools, first.messages[0]]);
});

test('a result waits for a request, and tells of a dialog, its end and a download', async ({
  open,
  site,
}) => {
  site.pages['/data'] = 'Rate: 7';
  const { turn } = await open(
    'app',
    `<button onclick="setTimeout(async () => { o.textContent = await (await fetch('/data')).text(); veil.hidden = false }, 300)">Open</button>
    <p id=o></p><a href="data:text/csv,a" download="rates.csv">Export</a>
    <div id=veil hidden style="position:fixed;inset:0;background:#0008"><button onclick="veil.hidden = true">Done</button></div>`,
  );
  const { results } = await turn(click('Open'), click('Done'), click('Export'));
  expect(results[0]).toMatch(/covers the rest of the page.\)\n\[\w+\] button "Done"/);
  expect(results[0]).not.toContain('Export');
  expect(results[1]).toMatch(/has closed.*\+ "Rate: 7"/s);
  expect(results[2]).toContain('A download began: rates.csv');
});

test('a click that leads to another site does not show it unasked', async ({ open, site, otherSite }) => {
  otherSite.pages['/private'] = '<p>Overdraft';
  site.pages['/hop'] = { body: '', status: 302, headers: { location: otherSite.url('/private') } };
  const { turn } = await open('links', '<a href="/hop">On</a>');
  const { results } = await turn(click('On'));
  expect(results[0]).toContain(otherSite.origin);
  expect(results[0]).not.toContain('Overdraft');
});
