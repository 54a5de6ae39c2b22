import { expect, test } from 'vitest';
import { planAlone } from '../../../../tests/support/tool-bench.ts';
import { createMemoryStore } from '../../../store/memory-store.ts';
import { parametersOf } from '../../../tools/parameters.ts';
import { PRIMITIVE_NAMES } from '../../site-maps/map/primitive-names.ts';
import { actingTools } from '../acting-tools.ts';

/** The format's primitives for pages and tabs. */
const PAGES_AND_TABS = `
  a11y.announcements_configure a11y.announcements_subscribe a11y.events.read a11y.query a11y.tree a11y.watch
  browser.claimed_tabs.activate browser.claimed_tabs.list browser.close_tab browser.dismiss_dialog
  browser.extract_elements browser.navigate browser.open_tab browser.run_javascript browser.screenshot
  clipboard.copy clipboard.paste clipboard.read clipboard.write debug.run_javascript
  dom.focus dom.lines dom.list_sections dom.observe.attributes dom.observe.visible dom.snapshot_text
  keyboard.press keyboard.press_gated locator.element_info locator.text_content locator.value locator.wait_for
  overlay.menu.collapse overlay.menu.expand overlay.menu.hide overlay.menu.move overlay.menu.show
  page.fetch page.info pointer.click pointer.double_click pointer.drag pointer.move
  runtime.configure_pacing runtime.session.log task.add task.clear task.complete task.list task.next
  text.insert text.select text.type transfer.clear transfer.insert transfer.read transfer.write viewport.scroll`
  .trim()
  .split(/\s+/);

/** Those that site maps provide, since they need a map or the workspace. */
const OF_SITES = `actions.site cursor.move_to marker.query pointer.move_to storage.list storage.read_file
  overlay.close overlay.open overlay.register_launcher`.split(/\s+/);

const tools = actingTools({}, { browser: {} });
const names = tools.map(({ name }) => name);

const contextOf = (id, sessionStore, url = 'https://a.example/') => ({
  id,
  host: { sessionStore },
  tab: { url },
});

function caller(id = 'chat', sessionStore = createMemoryStore()) {
  const context = contextOf(id, sessionStore);
  return async (name, args = {}) =>
    (
      await (
        await planAlone(
          tools.find((tool) => tool.name === name),
          args,
          context,
        )
      ).run()
    ).details;
}

test('every primitive of the format exists, and a map may call nothing that does not', () => {
  expect(names).toEqual(expect.arrayContaining(PAGES_AND_TABS));
  expect([...PRIMITIVE_NAMES].sort()).toEqual([...names, ...OF_SITES].sort());
  for (const tool of tools) expect(parametersOf(tool).type, tool.name).toBe('object');
});

test.each([
  ['keyboard.press_gated', { key: 'Tab', stop: 'count', count: 1 }],
  ['keyboard.press', { key: 'Tab', trusted: true }],
  ['a11y.watch', {}],
  ['a11y.tree', {}],
  ['browser.dismiss_dialog', {}],
  ['browser.run_javascript', { source: '' }],
  ['debug.run_javascript', { source: '' }],
])('%s says how to get the debugger build', async (name, args) => {
  await expect(caller()(name, args)).rejects.toMatchObject({
    code: 'capability_unavailable',
    message: expect.stringContaining('npm run build:debugger'),
  });
});

test('tasks are worked through in order, and belong to their conversation', async () => {
  const store = createMemoryStore();
  const call = caller('one', store);
  await call('task.add', { tasks: ['Book', 'Pack'] });
  await expect(call('task.add', { tasks: ['Sail', ' '] })).rejects.toThrow('tasks');
  await expect(call('task.add', { tasks: Array(499).fill('Row') })).rejects.toThrow('at most 500');
  await expect(call('task.complete')).rejects.toThrow('No task is begun');
  await call('task.next');
  expect(await call('task.next')).toMatchObject({ done: false, task: { text: 'Book' }, remaining: 1 });
  expect(await call('task.complete', { result: 'Friday' })).toMatchObject({ total: 2, pending: 1 });
  expect(await caller('two', store)('task.list')).toMatchObject({ total: 0 });

  await call('task.complete', { id: 'task-2', status: 'failed' });
  expect(await call('task.next')).toMatchObject({
    done: true,
    tasks: [{ status: 'done', result: 'Friday' }, { status: 'failed' }],
  });
  await call('task.clear');
  expect(await call('task.list')).toMatchObject({ tasks: [] });
});

test('tasks keep their origins when the turn that wrote them is gone', async () => {
  const store = createMemoryStore();
  await caller('one', store)('task.add', { text: 'A secret' });
  const list = await planAlone(
    tools.find(({ name }) => name === 'task.list'),
    {},
    contextOf('one', store, 'https://b.example/'),
  );
  expect((await list.run()).origins).toContain('https://a.example');
});
