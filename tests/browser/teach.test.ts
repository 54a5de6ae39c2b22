import { readFile } from 'node:fs/promises';
import { expect } from 'vitest';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';

const html = (body: string) => `<!doctype html><meta charset="utf-8"><title>Walks</title>${body}`;

const WALKS = html(`<style>li button{display:none} li:hover button{display:inline}</style><h1>Walks</h1>
<form><label>Place <input name="place"></label><label>Pace <select><option>Easy<option>Brisk</select></label>
<button id="add">Add</button></form><ul></ul>
<script>
  const form = document.forms[0];
  const add = (place, pace) => {
    const row = document.querySelector('ul').appendChild(document.createElement('li'));
    row.innerHTML = '<b></b> <i></i> <button>Drop</button>';
    row.children[0].textContent = place;
    row.children[1].textContent = pace;
    row.children[2].onclick = () => row.remove();
  };
  for (const place of ['Iona', 'Skye', 'Skye north']) add(place, 'Easy');
  form.onsubmit = (event) => { event.preventDefault(); add(form[0].value, form[1].value); form.reset(); };
</script>`);

/** What an action gives once its postcondition holds. */
const CONFIRMED = /"done": true/;
const REPORT = { kind: 'generic', intended_tool: 'x', actions_json_path: 'none', reason: 'Add a walk' };
const call = (name: string, args: object) => ({
  toolCalls: [{ name, arguments: { ...args, policy_exception_report: REPORT } }],
});

async function open(extension, site, home: string) {
  site.pages['/'] = home;
  await extension.worker.evaluate(() => chrome.storage.session.set({ pacing: 0 }));
  const page = await extension.openTab(site.url());
  const panel = await extension.openPanel(page);
  const chat = chatIn(panel);
  const recording = () => page.locator('[data-sidelong=recording]').waitFor();
  const steps = () => panel.getByRole('list', { name: 'Steps' }).getByRole('listitem').allInnerTexts();
  return {
    page,
    panel,
    chat,
    steps,
    recording,
    walks: () => page.locator('li b').allInnerTexts(),
    async teach() {
      await chat.button('Teach an action').click();
      await recording();
    },
    async finish(count: number) {
      await expect.poll(steps).toHaveLength(count);
      await chat.button('Finish').click();
      await chat.button('Try it').waitFor();
    },
    async save(name: string) {
      await panel.getByLabel('Name', { exact: true }).fill(name);
      await chat.button('Save').click();
      await panel.getByRole('form', { name }).waitFor();
    },
    async run(values: Record<string, string> = {}) {
      for (const [label, value] of Object.entries(values))
        await panel.getByLabel(label, { exact: true }).fill(value);
      await chat.button('Run').click();
      await chat.button('Allow once').click();
    },
    stored: async () => JSON.stringify(await extension.stored()),
  };
}

async function exported(panel, name: string) {
  const download = panel.waitForEvent('download');
  await panel.getByRole('button', { name }).click();
  return readFile(await (await download).path(), 'utf8');
}

test('a demonstration is reviewed, tried, saved, run over a table and given to a widget', async ({
  extension,
  site,
  model,
}) => {
  await extension.chooseModel(model.baseUrl);
  const { page, panel, chat, steps, walks, ...user } = await open(extension, site, WALKS);
  await user.teach();
  await page.evaluate(() => {
    document.querySelector('input').focus();
    document.execCommand('insertText', false, 'from a script');
    for (const type of ['pointerdown', 'pointerup'])
      document.querySelector('b').dispatchEvent(new PointerEvent(type, { bubbles: true }));
    document.forms[0].reset();
    document.querySelector('h1').click();
    document.querySelector('input').blur();
  });
  await page.getByLabel('Pace').press('ArrowDown');
  await page.getByLabel('Place').click();
  await page.keyboard.type('Mull');
  await page.getByRole('button', { name: 'Add' }).click();
  await user.finish(4);
  expect((await steps()).slice(1)).toEqual([
    'Choose {pace} in the list “Pace”',
    'Type {place} into the field “Place”',
    'Click the button “Add”',
  ]);
  expect(await page.locator('[data-sidelong=recording]').count()).toBe(0);

  await chat.button('Edit step 3').click();
  await panel.getByLabel('Parameter name').fill('where');
  expect(await panel.getByLabel('Text to check').inputValue()).toBe('{where}');
  await chat.button('Try it').click();
  await user.run({ Where: 'Jura {% 1 %}' });
  await chat.shows(CONFIRMED);
  expect(await page.locator('li').last().innerText()).toContain('Jura {% 1 %} Brisk');

  await user.save('walks.add');
  const map = await exported(panel, 'Export the map');
  expect(map).not.toContain('Mull');
  await chat.button('Run over a table').click();
  await panel.getByLabel('Rows').fill('where\tpace\nArran\teasy\nBute\tslow\nColl\tBrisk');
  await chat.button('Run for each row').click();
  await chat.button('Allow once').click();
  await panel.getByText('2 of 3 done').waitFor();
  expect((await walks()).slice(-2)).toEqual(['Arran', 'Coll']);
  expect(await panel.getByRole('row', { name: /Bute/ }).innerText()).toMatch(/Failed.*pace/s);
  await extension.worker.evaluate(() => chrome.storage.session.set({ pacing: 10_000 }));
  await chat.box.pressSequentially('/walks');
  await panel.getByRole('option', { name: /walks\.add/ }).click();
  await chat.button('Run over a table').click();
  await panel.getByLabel('Rows').fill('Easy,Gigha\nEasy,Muck');
  await chat.button('Run for each row').click();
  await chat.button('Allow once').click();
  await panel.getByText('Running…').waitFor();
  await chat.button('Stop').click();
  await panel.getByRole('row', { name: /Gigha Stopped/ }).waitFor();
  await panel.getByRole('row', { name: /Muck Not run/ }).waitFor();
  expect(model.requests).toEqual([]);

  site.pages['/actions.json'] = map;
  site.pages['/'] =
    `${WALKS}<script src="/widget/sidelong.js" data-map="/actions.json" data-publish-actions data-starters='[{"label":"New walk","action":"walks.add"}]'></script>`;
  await page.reload();
  await expect
    .poll(() => page.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name)))
    .toEqual(['walks.add']);
  const result = page.evaluate(async () => {
    const [tool] = await document.modelContext.getTools();
    return document.modelContext.executeTool(tool, { where: 'Rum', pace: 'Easy' }, {});
  });
  await chatIn(page).button('Allow once').click();
  expect(JSON.parse(await result)).toMatchObject({ ok: true, postcondition: { ok: true } });
  expect(await walks()).toContain('Rum');
  await chatIn(page).button('New chat').click();
  await chatIn(page).button('New walk').click();
  await page.getByRole('form', { name: 'walks.add' }).waitFor();
});

test('a row becomes a parameter, and a renamed target stops the action until it is repaired', async ({
  extension,
  site,
  model,
}) => {
  await extension.chooseModel(model.baseUrl);
  const { page, panel, chat, steps, walks, ...user } = await open(extension, site, WALKS);
  await user.teach();
  await page.getByText('Iona').hover();
  await page.getByRole('button', { name: 'Drop' }).click();
  await user.finish(3);
  expect((await steps()).slice(1)).toEqual([
    'Hover over the row {item}',
    'Click the button “Drop” in the row {item}',
  ]);
  await user.save('walks.drop');

  site.pages['/'] = WALKS.replace('>Drop<', '>Forget<');
  await page.mouse.move(600, 500);
  await page.reload();
  await user.run({ Item: 'Skye' });
  await chat.shows(/shows no button "Drop" in the row "Skye"/);
  expect(await walks()).toHaveLength(3);

  await chat.button('Repair').click();
  model.reply(
    ({ messages }) =>
      /\[(\w+)\] button "Forget"/.exec(JSON.stringify(messages).replaceAll('\\"', '"'))?.[1] ?? 'NONE',
  );
  await page.getByText('Iona').hover();
  await chat.button('Ask the model').click();
  await panel.getByText(/will use the button “Forget”/).waitFor();
  await chat.button('Point at it').click();
  await user.recording();
  await page.getByText('Skye north').hover();
  await page.getByRole('button', { name: 'Forget' }).last().click();
  await panel.getByText(/will use the button “Forget” in the row “Skye north”/).waitFor();
  expect(await panel.locator('ins').allInnerTexts()).toContainEqual(
    expect.stringContaining('"name": "Forget"'),
  );
  expect(await walks()).toHaveLength(3);
  await chat.button('Accept the fix').click();
  await user.run({ Item: 'Skye' });
  await chat.shows(CONFIRMED);
  expect(await walks()).toEqual(['Iona', 'Skye north']);
  expect(await user.stored()).toMatch(/runs\/.*is now the button/);
});

test('pointing at one item teaches a list, across scrolling and pages', async ({ extension, site }) => {
  const shelf = (from: number, next: string) =>
    html(
      `<div class="shelf">${Array.from({ length: 12 }, (_, i) => `<div class="book" style="height:120px"><h3><a href="/b/${from + i}">Book ${from + i}</a></h3><span class="price">=${from + i}</span></div>`).join('')}</div>${next}`,
    );
  site.pages['/two'] = shelf(12, '');
  const { page, panel, chat, ...user } = await open(extension, site, shelf(0, '<a href="/two">Next</a>'));
  await user.teach();
  for (const [button, text] of [
    ['Collect a list', 'Book 1'],
    ['Add its next-page button', 'Next'],
  ]) {
    await chat.button(button).click();
    await chat.button('Cancel').waitFor();
    await expect
      .poll(() => page.locator('[data-sidelong=recording]').getAttribute('data-mode'))
      .toBe('point');
    await page.getByText(text, { exact: true }).click();
    await chat.button('Cancel').waitFor({ state: 'detached' });
  }
  await user.finish(2);
  await user.save('books');
  await user.run();
  await panel.getByText('24 items').waitFor();
  await chat.idle();
  const lines = (await exported(panel, 'Export CSV')).trim().split('\r\n');
  expect([lines[0], lines[24]]).toEqual(['"title","price","url"', `"Book 23","'=23","${site.url('/b/23')}"`]);
  expect(await user.stored()).toMatch(/observations\/.*Book 23/);
  expect(await user.stored()).toContain('items/books.items.json');
});

test("the agent's run is saved without its dead ends, and runs from a starter", async ({
  extension,
  site,
  model,
}) => {
  await extension.chooseModel(model.baseUrl);
  const help =
    '<button onclick="d.showModal()">Help</button><dialog id="d"><button onclick="d.close()">Close</button></dialog>';
  const { page, panel, chat, steps, walks, ...user } = await open(extension, site, WALKS + help);
  const click = (name: string) => call('pointer_click', { locator: { role: 'button', name } });
  const type = (text: string) => call('text_insert', { target: 'input', text, mode: 'replace' });
  model.reply(
    click('Help'),
    click('Close'),
    click('Missing'),
    type('Mul'),
    type('Mull'),
    click('Add'),
    'Added.',
  );
  await chat.ask('Add Mull');
  await chat.button('Allow once').click();
  await chat.button('Save as action').click();
  await expect
    .poll(async () => (await steps()).slice(1))
    .toEqual(['Type {place} into the field “Place”', 'Click the button “Add”']);
  await user.save('walks.add');
  await chat.button('Close').click();
  await chat.button('New chat').click();
  await chat.button('Walks add').click();
  await user.run({ Place: 'Eigg' });
  await expect.poll(walks).toContain('Eigg');
  expect(model.requests).toHaveLength(7);
  expect(await page.locator('dialog').isVisible()).toBe(false);
});

test('a task that the agent keeps doing with primitives is offered for teaching', async ({
  extension,
  site,
  model,
}) => {
  await extension.chooseModel(model.baseUrl);
  const { chat, recording } = await open(extension, site, WALKS);
  for (const turn of [1, 2, 3]) {
    model.reply(call('page_info', {}), `Done ${turn}.`);
    await chat.ask('Add a walk');
    await chat.shows(`Done ${turn}.`);
  }
  await chat.button('New chat').click();
  await chat.button('Teach: Add a walk').click();
  await recording();
});

test('recording goes on across page loads and a stopped worker, and secrets become pauses', async ({
  extension,
  site,
}) => {
  site.pages['/join'] = html(`<form action="/done" method="post"><label>Word <input type="password"></label>
    <label>Number <input></label><button>Join</button></form>`);
  site.pages['/done'] = html('<p role="status">Welcome aboard</p>');
  const { page, panel, chat, steps, ...user } = await open(
    extension,
    site,
    html('<a href="/join">Members</a>'),
  );
  await user.teach();
  await page.getByText('Members').click();
  await page.waitForURL('**/join');
  await user.recording();
  await extension.killWorker(page);
  await page.getByLabel('Word').pressSequentially('hunter2');
  await page.getByLabel('Number').pressSequentially('4242424242424242');
  await page.getByText('Join').click();
  await page.waitForURL('**/done');
  await user.finish(5);
  expect((await steps()).slice(2, 4)).toEqual([
    'Wait while you fill in the field “Word”',
    'Wait while you fill in the field “Number”',
  ]);
  await user.save('join');
  const stored = await panel.evaluate(() =>
    Promise.all([chrome.storage.session.get(null), chrome.storage.local.get(null)]),
  );
  expect(JSON.stringify(stored)).not.toMatch(/hunter|424242/);

  await user.run();
  await panel.getByText(/Fill in “Word”/).waitFor();
  await chat.button('Continue').click();
  await panel.getByText(/Fill in “Number”/).waitFor();
  expect(page.url()).toBe(site.url('/join'));
  await chat.button('Continue').click();
  await chat.shows(CONFIRMED);
  expect(page.url()).toBe(site.url('/done'));
});
