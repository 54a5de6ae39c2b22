import { expect } from 'vitest';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { CONFIRMED, exported, html, open, WALKS } from '../support/teaching.ts';

const REPORT = { kind: 'generic', intended_tool: 'x', actions_json_path: 'none', reason: 'Add a walk' };
const call = (name: string, args: object) => ({
  toolCalls: [{ name, arguments: { ...args, policy_exception_report: REPORT } }],
});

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
  await panel.getByLabel('Parameter name').fill('pace');
  await panel.getByLabel('Parameter name').fill('where');
  await expect.poll(() => panel.getByLabel('Text to check').inputValue()).toBe('{where}');
  await chat.button('Try it').click();
  await chat.button('Run').click();
  await chat.button('Allow once').click();
  await chat.shows(/Stopped before “Add”/);
  expect([await page.getByLabel('Place').inputValue(), await walks()]).toEqual([
    'Mull',
    ['Iona', 'Skye', 'Skye north', 'Mull'],
  ]);

  await chat.button('Try it').click();
  await panel.getByLabel('Also run the step that sends').check();
  await panel.getByLabel('Where').fill('Jura {% 1 %}');
  await chat.button('Run').click();
  await chat.button('Allow once').waitFor();
  expect(await panel.getByRole('region', { name: 'Review the action' }).isVisible()).toBe(false);
  await chat.button('Allow once').click();
  await chat.shows(CONFIRMED);
  await chat.button('Run again').waitFor();
  await expect.poll(() => page.locator('li').last().innerText()).toContain('Jura {% 1 %} Brisk');

  await user.save('walks.add');
  const map = await exported(panel, 'Export the map');
  expect(map).not.toContain('Mull');
  await chat.button('Run over a table').click();
  await panel.getByLabel('Rows').fill('where\tpace\nArran\teasy\nBute\tslow\nColl\tBrisk');
  const elsewhere = await extension.openTab(extension.url('manifest.json'));
  await panel.getByLabel('Rows').waitFor({ state: 'detached' });
  await elsewhere.close();
  await chat.button('Run for each row').click();
  await chat.button('Allow once').click();
  await panel.getByText('2 of 3 done').waitFor();
  expect((await walks()).slice(-2)).toEqual(['Arran', 'Coll']);
  await expect.poll(() => panel.getByRole('row', { name: /Bute/ }).innerText()).toMatch(/Failed.*pace/s);
  await extension.setPace(10_000);
  await chat.box.pressSequentially('/walks');
  await panel.getByRole('option', { name: /^\/walks\.add/ }).click();
  await chat.button('Run over a table').click();
  await panel.getByLabel('Rows').fill('Easy,Gigha\nEasy,Muck');
  await chat.button('Run for each row').click();
  await chat.button('Allow once').click();
  await panel.getByText('Running…').waitFor();
  await chat.button('Stop').click();
  await panel.getByRole('row', { name: /Gigha.*Stopped/ }).waitFor();
  await panel.getByRole('row', { name: /Muck Not run/ }).waitFor();
  await extension.setPace(0);
  await chat.button('Retry').click();
  await chat.button('Allow once').click();
  await panel.getByRole('row', { name: /Muck Done/ }).waitFor();
  await panel.getByRole('row', { name: /Gigha Stopped/ }).waitFor();
  expect((await walks()).slice(-2)).toEqual(['Coll', 'Muck']);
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
    return Promise.all(
      ['Rum', 'Eigg'].map((where) => document.modelContext.executeTool(tool, { where, pace: 'Easy' }, {})),
    );
  });
  await chatIn(page).button('Allow once').click();
  expect((await result).map((each) => JSON.parse(each))).toMatchObject([
    { ok: true, postcondition: { ok: true } },
    { ok: false, error: expect.stringContaining('busy') },
  ]);
  expect(await walks()).toContain('Rum');
  await chatIn(page).button('New chat').click();
  await chatIn(page).button('New walk').click();
  await page.getByRole('form', { name: 'walks.add' }).waitFor();
  expect(await chatIn(page).button('Export the map').count()).toBe(0);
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
  await chat.log.getByText('Used walks.drop').click();
  await chat.shows('"item": "Skye"');
  expect(await chat.text()).not.toContain('<untrusted>');
  expect(await walks()).toEqual(['Iona', 'Skye north']);
  expect(await user.stored()).toMatch(/runs\/.*is now the button/);
});

test('pointing at one item teaches a list, across scrolling, pages and new classes, and repairs it', async ({
  extension,
  site,
}) => {
  const shelf = (from: number, next: string) =>
    html(
      `<div class="shelf">${Array.from({ length: 12 }, (_, i) => `<div class="book" style="height:120px"><h3><a href="/b/${from + i}">Book ${from + i}</a></h3><span class="price">=${from + i}</span></div>`).join('')}</div>${next}`,
    );
  site.pages['/two'] = shelf(12, '');
  const { page, panel, chat, ...user } = await open(extension, site, shelf(0, '<a href="/two">Next</a>'));
  await user.teach();
  await user.point('Collect a list', page.getByText('Book 1', { exact: true }));
  await user.point('Add its next-page button', page.getByText('Next'));
  await user.finish(2);
  await user.save('books');
  site.pages['/two'] = shelf(12, '').replace(/class="(\w)\w+/g, 'class="$1x1');
  await user.run();
  await panel.getByText('24 items').waitFor();
  await chat.idle();
  const lines = (await exported(panel, 'Export CSV')).trim().split('\r\n');
  expect([lines[0], lines[24]]).toEqual(['"title","price","url"', `"Book 23","'=23","${site.url('/b/23')}"`]);
  expect(await user.stored()).toMatch(/observations\/.*Book 23/);
  expect(await user.stored()).toContain('items/books.items.json');

  site.pages['/'] = html('<ul><li><b>Emma</b> <i>5</i><li><b>Kim</b> <i>7</i></ul>');
  await chat.button('Close').click();
  await chat.button('New chat').click();
  await chat.button('Books').click();
  await user.run();
  await chat.shows(/shows no items of this list/);
  await chat.button('Repair').click();
  await user.point('Point at it', page.getByText('Kim'));
  await chat.button('Accept the fix').click();
  await user.run();
  await panel.getByRole('row', { name: 'Emma 5' }).waitFor();
  await panel
    .getByText(/next-page button is missing/)
    .first()
    .waitFor();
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
    call('form_fill', { fields: [{ ref: 'Place', value: 'Mull' }] }),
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
  await panel.getByLabel('Place', { exact: true }).fill('Kept here');
  await chat.button('History').click();
  await chat.button('Private chat').click();
  await expect.poll(() => panel.getByLabel('Place', { exact: true }).inputValue()).toBe('');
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
  site.pages['/join'] =
    html(`<form action="/done" method="post"><label>Password <input type="password"></label>
    <label>Number <input></label><label>Zip <input></label><button>Join</button></form>`);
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
  // The sign shows before the worker has stored that the page arrived.
  await expect
    .poll(async () => JSON.stringify(await panel.evaluate(() => chrome.storage.session.get(null))))
    .toContain('"loads":true');
  await extension.killWorker(page);
  await page.getByLabel('Password').pressSequentially('hunter2');
  await page.getByLabel('Number').pressSequentially('424242424242');
  await expect.poll(steps).toHaveLength(4);
  expect(JSON.stringify(await panel.evaluate(() => chrome.storage.session.get(null)))).not.toContain('"4242');
  await page.getByLabel('Number').pressSequentially('4241');
  await page.getByLabel('Zip').pressSequentially('20095');
  await page.getByText('Join').click();
  await page.waitForURL('**/done');
  await expect.poll(steps).toContain('Type “20095” into the field “Zip”');
  await user.finish(5);
  expect((await steps()).slice(2, 4)).toEqual([
    'Wait while you fill in the field “Password”',
    'Wait while you fill in the field “Number”',
  ]);
  await expect.poll(() => panel.getByLabel('Text to check').inputValue()).toBe('Welcome aboard');
  await user.save('join');
  const map = await exported(panel, 'Export the map');
  const stored = await panel.evaluate(() =>
    Promise.all([chrome.storage.session.get(null), chrome.storage.local.get(null)]),
  );
  expect(JSON.stringify(stored)).not.toMatch(/hunter|424242/);

  await user.run({ Zip: '10115' });
  await panel.getByText(/Fill in “Password”/).waitFor();
  await chat.button('Continue').click();
  await panel.getByText(/Fill in “Number”/).waitFor();
  expect(page.url()).toBe(site.url('/join'));
  await chat.button('Continue').click();
  await chat.shows(CONFIRMED);
  expect(page.url()).toBe(site.url('/done'));

  site.pages['/actions.json'] = map;
  site.pages['/'] +=
    `<script src="/widget/sidelong.js" data-open data-map="/actions.json" data-starters='[{"label":"Sign up","action":"join"}]'></script>`;
  await page.goto(site.url());
  const widget = chatIn(page);
  await widget.button('Sign up').click();
  await page.getByLabel('Zip').fill('10115');
  for (const name of ['Run', 'Allow once']) await widget.button(name).click();
  await widget.shows(/goes on after a page load.*Nothing was done/);
  expect(page.url()).toBe(site.url());
});

test('a run that added to a field’s text is not saved as one that would replace it', async ({
  extension,
  site,
  model,
}) => {
  await extension.chooseModel(model.baseUrl);
  const { panel, chat } = await open(extension, site, html('<textarea aria-label="Note">Kept</textarea>'));
  model.reply(call('text_insert', { target: 'textarea', text: ' and more' }), 'Added.');
  await chat.ask('Add to the note');
  await chat.button('Allow once').click();
  await chat.button('Save as action').click();
  await panel.getByRole('alert').getByText('added to the text of a field').waitFor();

  model.reply(
    call('text_select', { target: 'textarea' }),
    call('text_insert', { target: 'textarea', text: 'New' }),
    'Replaced.',
  );
  await chat.ask('Replace the note');
  await chat.button('Allow once').click();
  await chat.shows('Replaced.');
  await chat.button('Save as action').click();
  await chat.button('Try it').waitFor();
});

test('a value must be one real option, case and spacing aside, or its row lists them', async ({
  extension,
  site,
}) => {
  const { page, panel, chat, ...user } = await open(
    extension,
    site,
    html(`<form><fieldset><legend>Paid by</legend>
      <label><input type="radio" name="paid" value="own"> Own money</label>
      <label><input type="radio" name="paid" value="card"> Company card</label></fieldset>
      <label>Kind <select name="kind"><option value="">Choose…<option>Travel<option>Food</select></label>
      <button>File</button></form><ul></ul>
      <script>document.forms[0].onsubmit = (event) => {
        event.preventDefault();
        const { paid, kind } = event.target;
        document.querySelector('ul').appendChild(document.createElement('li')).append(paid.value + ' ' + kind.value);
        event.target.reset();
      };</script>`),
  );
  await user.teach();
  await page.getByLabel('Company card').click();
  await page.getByLabel('Kind').press('ArrowDown');
  await page.getByRole('button', { name: 'File' }).click();
  await user.finish(4);
  await user.save('file');
  await chat.button('Run over a table').click();
  await panel.getByLabel('Rows').fill('Own money already refunded,Food\nOWN  money,food\nOwn money,Choose…');
  await chat.button('Run for each row').click();
  await chat.button('Allow once').click();
  await panel.getByRole('row', { name: /Choose…\s+Failed.*Travel.*Food/ }).waitFor();
  await panel.getByRole('row', { name: /refunded.*Failed.*Own money.*Company card/ }).waitFor();
  expect(await page.locator('li').allInnerTexts()).toEqual(['card Travel', 'own Food']);
});

test('in a short, narrow panel, a table’s question leaves its buttons and Stop in sight', async ({
  extension,
  site,
}) => {
  const user = await open(extension, site, WALKS);
  const { page, panel, chat } = user;
  await user.teach();
  await page.getByLabel('Place').fill('Mull');
  await page.getByRole('button', { name: 'Add' }).click();
  await user.finish(3);
  await user.save('walks.add');
  await chat.button('Run over a table').click();
  await panel.getByLabel('Rows').fill(`place\n${'The old pier at Cockle Bay\n'.repeat(8)}`);
  await chat.button('Run for each row').click();
  await chat.button('Allow once').waitFor();
  await panel.getByText('0 of 8 done').waitFor();
  await panel.setViewportSize({ width: 320, height: 600 });
  const { y, height } = await chat.button('Stop').boundingBox();
  expect(y + height).toBeLessThanOrEqual(600);
});
