import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from 'vitest';
import { BOARD_MAP, BOARD_PAGES } from '../support/board-app.ts';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { callerIn } from '../support/tool-calls.ts';

async function mountOnBoard({ page, model, site }) {
  Object.assign(site.pages, BOARD_PAGES);
  site.pages['/board'] +=
    '<div id="chat" style="height: 400px"></div><script src="/widget/sidelong.js" data-manual></script>';
  await page.goto(site.url('/board'));
  await page.evaluate(
    async (options) => void (await Sidelong.mount(document.querySelector('#chat'), options)),
    { baseUrl: model.baseUrl, map: BOARD_MAP },
  );
  const call = callerIn(chatIn(page), model);
  /** Has the model call `actions.site`, and gives the JSON that it got back. */
  return async (args, approve = false) => {
    const content = await call('actions_site', args, approve);
    return JSON.parse(/^\{.*\}$/m.exec(content)?.[0] ?? JSON.stringify(content));
  };
}

test('projections read the page, but no password or card', async ({ page, model, site }) => {
  const run = await mountOnBoard({ page, model, site });
  const { state, diagnostics } = await run({ mode: 'state_read', projection_name: 'board' });
  expect(state).toEqual({
    titles: ['Write the plan'],
    none: null,
    first: {
      id: '1',
      tag: 'LI',
      list: 'list todo',
      link: { href: '/card', text: 'Write the plan' },
      due: 'never',
    },
    account: {
      inputs: [
        { now: null, saved: null },
        { now: null, saved: null },
        { now: 'ada', saved: 'ada' },
      ],
    },
  });
  expect(diagnostics).toMatchObject({
    selector_counts: { titles: 1, none: 0 },
    missing_required_fields: ['first.due'],
  });
  for (const probe of ['probe.css', 'probe.xpath']) {
    expect(await run({ mode: 'state_read', projection_name: probe })).toContain('cannot test values');
  }
  await page.locator('#cards').evaluate((list) => list.insertAdjacentHTML('beforeend', '<li>Print</li>'));
  expect((await run({ mode: 'state_diff', projection_name: 'board' })).patches).toEqual([
    { op: 'add', path: '/titles/1', value: 'Print' },
  ]);
});

test('bindings, retries, loops, fetches and postconditions work on a real page', async ({
  page,
  model,
  site,
}) => {
  const run = await mountOnBoard({ page, model, site });
  const call = (action, approve, args?) => run({ mode: 'call', action, arguments: args }, approve);
  expect((await call('board.title')).value.text).toBe('Launch board');
  expect((await call('archive.ids', true)).value).toEqual(['7', '9']);
  expect((await call('log.find')).value).toEqual(['Entry 2', 'Launch board', 'To do']);
  expect(await call('card.add', true, { title: 'Lost' })).toMatchObject({
    code: 'state_postcondition_failed',
    value: { added: 'Lost' },
  });
});

test('on the demo site, a visitor runs an action from its form, with no model', async ({ page, site }) => {
  const demo = join(import.meta.dirname, '../../widget/demo/walks.html');
  site.pages['/walks.html'] = (await readFile(demo, 'utf8')).replace(/(src|data-map)="/g, '$1="/widget/');
  await page.goto(site.url('/walks.html'));
  const chat = chatIn(page);
  await chat.button('Open chat').click();
  await chat.button('Site actions').waitFor();
  expect(site.requests.filter((path) => path.endsWith('actions.json'))).toEqual([]);

  await chat.button('Site actions').click();
  await page.getByRole('button', { name: 'walks.add' }).click();
  const form = page.getByRole('form', { name: 'walks.add' });
  await form.getByLabel('Tide (optional)').selectOption('Neap');
  await form.getByLabel('Place').fill('The sea caves');
  await form.getByLabel('Place').press('Enter');
  await chat.button('Allow once').click();
  await chat.shows(/"?added"?/);
  await expect.poll(() => page.locator('#walks tr').last().innerText()).toBe('The sea caves\tNeap');
});
