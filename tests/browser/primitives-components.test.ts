import { join } from 'node:path';
import { expect } from 'vitest';
import { refIn } from '../support/agent.ts';
import { bundle } from '../support/bundle.ts';
import { test as base, named } from '../support/primitives.ts';
import { agGridPage, monacoPage, virtualScripts } from '../support/virtual-pages.ts';

const apps = bundle(join(import.meta.dirname, '../apps/components.tsx'), 'Apps');

const test = base.extend({
  mount: ({ page, open }, use) =>
    use(async (app: string) => {
      const opened = await open('<div id="root"></div>');
      await page.evaluate(`${await apps};Apps.apps.${app}(document.getElementById('root'));0`);
      const seen = async (label: string) => {
        await expect.poll(opened.outline).toContain(label);
        return { ref: refIn(await opened.outline(), label) };
      };
      return { ...opened, seen, state: () => page.evaluate(() => window.state()) };
    }),
});

test('React-controlled fields take text, keys, options and clicks', async ({ mount }) => {
  const { run, seen, state } = await mount('form');
  await run('text.insert', { ...(await seen('"Name"')), text: 'dam' });
  await run('keyboard.press', { key: 'Backspace' });
  await run('keyboard.press', { key: 'Tab' });
  expect(await run('text.insert', { text: 'old' })).toMatchObject({ code: 'invalid_input' });
  await run('text.insert', { text: '1' });
  await run('text.insert', { text: 36, mode: 'replace' });
  await run('keyboard.press', { key: 'Enter' });
  await run('keyboard.press', { key: 'Enter', default_action: false });
  await run('select.choose', { ...(await seen('"Port"')), option: 'isle of mull' });
  await run('pointer.click', await seen('"Agree"'));
  expect(await state()).toEqual({ name: 'Ada', age: '36', port: 'mull', agreed: true, sent: 1 });
});

test('ProseMirror takes appended, typed and replacing text', async ({ mount }) => {
  const { run, seen, state } = await mount('proseMirror');
  const editor = await seen('textbox');
  await run('text.insert', { ...editor, text: 'a <b> &' });
  await run('text.insert', { text: ' c' });
  await run('keyboard.press', { key: 'Enter' });
  await run('text.type', { text: 'nexx' });
  await run('text.type', { text: 't', select_back_chars: 1 });
  expect(await state()).toBe('a <b> & c\nnext');
  await run('text.insert', { ...editor, text: 'one\ntwo', mode: 'replace' });
  expect(await state()).toBe('one\ntwo');
  await run('text.insert', { ...editor, text: '', mode: 'replace' });
  expect(await state()).toBe('');
});

test('CodeMirror is appended to and replaced beyond the lines that it renders', async ({ mount }) => {
  const { run, state } = await mount('codeMirror');
  await run('text.insert', { target: '.cm-content', text: 'end' });
  expect(await state()).toBe(`${'line\n'.repeat(3000)}end`);
  await run('text.insert', { target: '.cm-content', text: 'if (a) {\n  b();\n}', mode: 'replace' });
  expect(await state()).toBe('if (a) {\n  b();\n}');
});

test('a Radix select, combobox and dialog are operated by refs', async ({ mount }) => {
  const { run, inspect, seen, outline, state } = await mount('radix');
  await run('pointer.click', await seen('"Fruit"'));
  await run('pointer.click', await seen('option "pear"'));
  await run('pointer.click', await seen('"City"'));
  await run('text.insert', { ...(await seen('"Find a city"')), text: 'os' });
  await expect.poll(outline).toContain('"Oslo" selected');
  await run('keyboard.press', { key: 'Enter' });
  await run('pointer.click', await seen('"Open"'));
  expect(await inspect('pointer.click', await seen('"Yes"'))).toMatchObject({ consequence: 'delete' });
  expect(await state()).toEqual({ fruit: 'pear', city: 'Oslo', dialog: true });
  expect(await run('pointer.click', named('button', 'City'))).toMatchObject({
    code: 'target_not_actionable',
  });
  await run('keyboard.press', { key: 'Escape' });
  await expect.poll(state).toMatchObject({ dialog: false });
});

test.for(['nativeSortable', 'pointerSortable'])('a drag reorders %s', async (app, { mount }) => {
  const { run, state } = await mount(app);
  await run('pointer.drag', { from: '[data-id=a]', to: { x: 300, y: 150 }, duration_ms: 900 });
  await expect.poll(state).toBe('bca');
});

test('a virtual list scrolls, and a ref to a recycled row is refused', async ({ mount }) => {
  const { run, seen, outline, state } = await mount('virtual');
  const first = await seen('"Pick"');
  await run('viewport.scroll', { ...(await seen('scrollable')), delta_y: 30_000 });
  await expect.poll(outline).toContain('Row 1002');
  expect(await run('pointer.click', first)).toMatchObject({ code: 'target_changed' });
  await run('pointer.click', {
    locator: { selector: 'li', text: 'Row 1002', retarget: { selector: 'button' } },
  });
  expect(await state()).toEqual({ picked: 1002 });
});

test('form.fill picks from a Radix select and a searchable list', async ({ mount }) => {
  const { run, seen, state } = await mount('radix');
  const fields = [
    { ...(await seen('"Fruit"')), value: 'Pear' },
    { ...(await seen('"City"')), value: 'Oslo' },
  ];
  expect(await run('form.fill', { fields })).toMatchObject({ filled: 2 });
  expect(await state()).toMatchObject({ fruit: 'pear', city: 'Oslo' });
});

test.for(['nativeSortable', 'pointerSortable'])('a card is dragged in a %s', async (app, { mount }) => {
  const { run, seen, state } = await mount(app);
  await run('pointer.drag', { from: await seen('Card a'), to: await seen('Card c') });
  await expect.poll(state).toBe('bca');
  await run('pointer.drag', { from: await seen('Card a'), to: await seen('Card b') });
  await expect.poll(state).toBe('abc');
});

test('Monaco has a ref, and its model takes the text', async ({ open, page, site }) => {
  Object.assign(site.pages, await virtualScripts());
  const { run, outline } = await open(monacoPage('old'));
  await expect.poll(outline).toContain('= "old"');
  const ref = refIn(await outline(), '= "old"');
  await run('form.fill', { fields: [{ ref, value: 'if (a) {\n  b();\n}' }] });
  await run('text.insert', { ref, text: ' // end' });
  expect(await page.evaluate('editor.getValue()')).toBe('if (a) {\n  b();\n} // end');
});

test('form.fill edits the cells of a grid, and says when one cannot be edited', async ({
  open,
  page,
  site,
}) => {
  Object.assign(site.pages, await virtualScripts());
  const columnDefs = [{ field: 'c0' }, { field: 'c1', editable: true }, { field: 'c2', editable: true }];
  const { run, outline } = await open(agGridPage(3, 3, { columnDefs }));
  await expect.poll(outline).toContain('r2c2');
  const lines = await outline();
  const fill = (...cells) =>
    run('form.fill', { fields: cells.map((cell) => ({ ref: refIn(lines, cell), value: `new ${cell}` })) });
  expect(await fill('r1c1', 'r1c2')).toMatchObject({ values: ['new r1c1', 'new r1c2'] });
  expect(await fill('r2c0')).toMatchObject({ code: 'target_not_editable' });
  expect(await page.evaluate('grid.getRowNode("1").data')).toEqual({
    c0: 'r1c0',
    c1: 'new r1c1',
    c2: 'new r1c2',
  });
});

test('form.fill follows a field that the page draws anew, unless another is like it', async ({
  open,
  page,
}) => {
  const { run, outline } = await open(`<input aria-label="Name" oninput="rest.innerHTML += ''">
    <div id="rest"><input aria-label="City"><input aria-label="Note"><input aria-label="Note"></div>`);
  async function fill(second) {
    const lines = await outline();
    return run('form.fill', {
      fields: ['Name', second].map((name) => ({ ref: refIn(lines, name), value: second })),
    });
  }
  expect(await fill('City')).toMatchObject({ values: ['City', 'City'] });
  expect(await page.getByLabel('City').inputValue()).toBe('City');
  expect(await fill('Note')).toMatchObject({ code: 'target_not_found' });
});
