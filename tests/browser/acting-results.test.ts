import { readFile } from 'node:fs/promises';
import { expect } from 'vitest';
import { primitive, refIn, runTurn } from '../support/agent.ts';
import { chatIn } from '../support/chat.ts';
import { test as base } from '../support/fixtures.ts';
import { mapOf, workflowAction } from '../support/site.ts';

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

test('an attached file goes into a file field whole, after a yes', async ({ open }) => {
  const { page, panel, turn } = await open('file-input.html');
  const buffer = Buffer.from('caf\xe9;3\r\n', 'latin1');
  await panel
    .locator('.composer input[type=file]')
    .setInputFiles({ name: 'bill.csv', mimeType: 'text/csv', buffer });
  await panel.getByText('bill.csv').waitFor();
  const { results, approvals } = await turn(fill({ Receipt: 'other.csv' }), fill({ Receipt: 'bill.csv' }));
  expect(results[0]).toContain('The user attached: bill.csv');
  expect(approvals).toEqual([expect.stringContaining('Upload bill.csv')]);
  expect(results[1]).toContain('Chosen: bill.csv');
  const bytes = await page
    .locator('input')
    .evaluate(async ({ files }) => [...new Uint8Array(await files[0].arrayBuffer())]);
  expect(bytes).toEqual([...buffer]);
});

test('one yes covers a plain move within the site, and the plan shows while the task runs', async ({
  open,
  site,
}) => {
  const { panel, turn } = await open(
    'menu',
    '<p>Tea <button onclick="n.textContent++">+</button> <b id=n>0</b>',
  );
  const { results, approvals } = await turn(
    ['task.plan', { steps: ['Order tea', 'Read the tides'], done: 1 }],
    async () => {
      await panel.getByText('1 of 2 done').waitFor();
      return click('+', { count: 3 });
    },
    primitive('browser.navigate', { url: site.url('/tides') }),
  );
  expect(results[1]).toContain('"3"');
  expect(results[2]).toContain('heading');
  expect(approvals).toHaveLength(1);
  expect(await panel.getByRole('region', { name: 'Plan' }).count()).toBe(0);
});

test('a link and a search are read behind the user’s tab, and a redirect asks again', async ({
  open,
  extension,
  site,
  otherSite,
}) => {
  site.pages['/hop'] = { body: '', status: 302, headers: { location: otherSite.url('/tides') } };
  const { page, turn } = await open('links', '<a href="/bees">Bees</a>');
  const search = ['web.search', { query: 'bee dance' }];
  const { results, approvals } = await turn(
    ['web.read', { ref: 'Bees' }],
    ['web.read', { url: site.url('/hop') }],
    search,
    async () => {
      // Tests reach no real search engine, so this stands in for Chrome's call to it.
      await extension.worker.evaluate((url) => {
        chrome.search = {
          query: ({ text, tabId }) => chrome.tabs.update(tabId, { url: `${url}?q=${text}` }),
        };
      }, otherSite.url('/bees'));
      return search;
    },
  );
  expect(results).toEqual(
    [/honeybee/, /\/tides/, /Allow web search/, /honeybee/].map((text) => expect.stringMatching(text)),
  );
  expect(approvals.slice(2)).toEqual([
    expect.stringContaining('that this led to'),
    expect.stringMatching(/your search engine.*bee dance/s),
  ]);
  const tabs = await extension.worker.evaluate(() => chrome.tabs.query({ url: 'http://*/*' }));
  expect(tabs).toMatchObject([{ url: page.url(), active: true }]);
});

test('a task goes on in its own group of tabs while the user works elsewhere', async ({
  open,
  extension,
  site,
}) => {
  const { turn } = await open('start', '<p>Start');
  const { results } = await turn(primitive('viewport.scroll', { delta_y: 1 }), async () => {
    await extension.openTab(site.url('/tides'));
    return primitive('browser.open_tab', { url: site.url('/bees') });
  });
  expect(results[1]).toContain('honeybee');
  const tabs = await extension.worker.evaluate(() => chrome.tabs.query({ url: 'http://*/*' }));
  expect(tabs.filter(({ active }) => active)).toMatchObject([{ url: site.url('/tides') }]);
  expect(tabs.filter(({ groupId }) => groupId > 0)).toMatchObject([{ url: site.url('/bees') }]);
});

test('in the widget, a task and its yes go on after a page load', async ({ page, model, site }) => {
  const tag = `<script src="/widget/sidelong.js" data-base-url="${model.baseUrl}" data-model="m"></script>`;
  site.pages['/one'] = `<a href="/two">On</a>${tag}`;
  site.pages['/two'] = `<h1>Second</h1><button onclick="this.textContent = 'Kept'">Keep</button>${tag}`;
  const calls = (...names) => ({
    toolCalls: names.map((name) => ({ name: 'pointer_click', arguments: click(name)[1] })),
  });
  model.reply(calls('On', 'Keep'), calls('Keep'), 'All done.');
  await page.goto(site.url('/one'));
  const chat = chatIn(page);
  await chat.button('Open chat').click();
  await chat.ask('Go on, and keep it');
  await chat.button('Allow once').click();
  await chat.shows('All done.');
  const results = model.requests[2].messages
    .filter(({ role }) => role === 'tool')
    .map(({ content }) => content);
  expect(results).toEqual(
    [/page load.*heading "Second"/s, /^Not run/, /button "Kept"/].map((text) => expect.stringMatching(text)),
  );
  expect(site.requests.filter((url) => url === '/two')).toHaveLength(1);
});

test.for([
  ['Saved', '"postcondition":{"ok":true'],
  ['Refused', 'Nothing was saved.'],
])(
  'in the widget, an action that ends on a page that says %s is checked there',
  async ([heading, told], { page, model, site }) => {
    const verify = { language: 'jsonata', expression: "'Saved' in state.heading" };
    const projection = {
      name: 'page',
      snapshot: {
        version: 1,
        source: 'dom',
        extract: [{ id: 'heading', selector: 'h1' }],
        projection: { language: 'jsonata', expression: 'records' },
      },
      postconditions: { keep: { verify, failure_message: 'Nothing was saved.' } },
    };
    const step = { id: 'go', primitive: 'pointer.click', args: { target: 'a' } };
    site.pages['/actions.json'] = JSON.stringify(
      mapOf([workflowAction('keep', [step])], { state_projections: [projection] }),
    );
    const tag = `<script src="/widget/sidelong.js" data-base-url="${model.baseUrl}" data-map="/actions.json" data-open></script>`;
    site.pages['/one'] = `<h1>Draft</h1><a href="/two">On</a>${tag}`;
    site.pages['/two'] = `<h1>${heading}</h1>${tag}`;
    model.reply(
      { toolCalls: [{ name: 'actions_site', arguments: { mode: 'call', action: 'keep' } }] },
      'Over.',
    );
    await page.goto(site.url('/one'));
    const chat = chatIn(page);
    await chat.ask('Why not?');
    await chat.button('Allow once').click();
    await chat.shows('Over.');
    expect(model.requests[1].messages.at(-1).content).toContain(told);
  },
);

test('a page that asks before it is left does not hang the call', async ({ open }) => {
  const { page, turn } = await open(
    'draft',
    '<a href="/tides">Away</a><p>Draft<script>onbeforeunload = (event) => event.preventDefault()</script>',
  );
  // Chrome asks only on a page that the user has touched.
  await page.getByText('Draft').click();
  const asked = page.waitForEvent('dialog', { timeout: 30_000 });
  const { results } = await turn(click('Away'));
  await (await asked).accept();
  expect(results[0]).toContain('Leave site?');
});
