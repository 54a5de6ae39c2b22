import { expect, test } from 'vitest';
import { BUDGETS, fullSite, GUIDANCE, overheadOf } from '../../tests/support/prompt-budget.ts';
import { workspaceOf } from '../../tests/support/site.ts';
import { startHost } from '../../tests/support/test-host.ts';
import { estimateTokens } from '../agent/tokens.ts';
import { SiteActions } from '../site/actions/site-actions.ts';
import { siteTools } from '../site/tools/site-tools.ts';
import { setStanding } from './permissions/tabs.ts';
import { actingTools } from './primitives/acting-tools.ts';
import { wireName } from './wire-name.ts';

const hands = { browser: {}, primitives: () => Promise.reject(new Error('No page is reached here.')) };

/**
 * The estimate counts JSON punctuation dearly: for these requests it is at least 1.45 times the o200k count, as
 * `npm run bench -- tokens` shows. A smaller divisor keeps this test stricter than the budgets.
 */
const OVERCOUNT = 1.3;

function publishing(...names: string[]) {
  const tools = names.map((name) => ({
    name,
    description: name,
    schema: '{}',
    readOnly: true,
    consequential: false,
  }));
  return async () => [{ origin: 'https://a.example', tools: JSON.stringify(tools), call: async () => null }];
}

async function start(overrides = {}) {
  const started = await startHost({ hands: async () => hands, ...overrides });
  const view = await started.openView();
  const last = () => started.model.requests.at(-1);
  return {
    ...started,
    view,
    offered: () => last().tools.map((tool) => tool.function.name),
    tokens: () => estimateTokens(overheadOf(last())) / OVERCOUNT,
    result: () => last().messages.at(-1).content,
  };
}

test('the acting tools join once the tab is allowed', async () => {
  const { host, view, offered } = await start();
  await view.ask('Hello');
  expect(offered()).toEqual(['read_active_tab', 'page_snapshot', 'browser_screenshot', 'tools_load']);

  await setStanding(host, view.state().tab, 'allowed');
  await view.ask('Again');
  expect(offered()).toEqual(expect.arrayContaining(['pointer_click', 'text_insert', 'locator_element_info']));
  expect(offered()).not.toContain('pointer_drag');
});

test.each(Object.entries(GUIDANCE))(
  'the token budgets hold beside a map in %s and memory',
  async (_, guidance) => {
    const files = Object.entries(fullSite(guidance)).map(([name, content]) => [
      `scopes/private/sites/a.example/${name}`,
      content,
    ]);
    const { workspace } = await workspaceOf(Object.fromEntries(files));
    const site = { workspace, actions: new SiteActions(workspace) };
    const { host, view, offered, tokens } = await start({
      siteMaps: async () => site,
      toolSources: [siteTools],
    });
    await view.ask('Hello');
    expect(offered()).toContain('actions_site');
    expect.soft(tokens()).toBeLessThanOrEqual(BUDGETS.reading);

    await setStanding(host, view.state().tab, 'allowed');
    await view.ask('Again');
    expect(offered()).toEqual(
      expect.arrayContaining(['pointer_click', 'actions_site', 'storage_read_file', 'storage_remember']),
    );
    expect(tokens()).toBeLessThanOrEqual(BUDGETS.acting);
  },
);

test('a rare tool is listed, loaded by name, and stays for the conversation', async () => {
  const { model, view, offered, result } = await start();
  model.reply({ toolCalls: [{ name: 'tools_load', arguments: {} }] });
  await view.ask('What else can you do?');
  expect(result()).toContain('pointer_drag: ');
  expect(offered()).not.toContain('pointer_drag');

  model.reply({ toolCalls: [{ name: 'tools_load', arguments: { names: ['pointer.drag'] } }] });
  await view.ask('Drag it');
  await view.ask('Later');
  expect(offered()).toContain('pointer_drag');
  expect(offered()).not.toContain('clipboard_read');
});

test.each([
  'read_page',
  'read_current_page',
  'read_page_content',
  'read_this_page',
  'get_page_content',
  'get_page_text',
])('a page that publishes %s is read by that', async (name) => {
  const { view, offered } = await start({ findPublishers: publishing(name) });
  await view.ask('Hello');
  expect(offered()).toContain(name);
  expect(offered()).not.toContain('read_active_tab');
});

test('a page cannot take the name of any built-in, on offer or not', async () => {
  const builtIn = [
    'read_active_tab',
    'tools.load',
    'actions.site',
    ...actingTools(hands).map(({ name }) => name),
  ];
  const { view, offered } = await start({ findPublishers: publishing(...builtIn.map(wireName)) });
  await view.ask('Hello');
  expect(offered().slice(4)).toEqual(builtIn.map((name) => `site_${wireName(name)}`));
});

test('a site that is never read lends no tools', async () => {
  const { host, view, offered } = await start({ findPublishers: publishing('find_tide') });
  await host.settings.update({ neverRead: ['https://a.example'] });
  await view.ask('Hello');
  expect(offered()).not.toContain('find_tide');
});

test('a frame of another origin does not displace the reader', async () => {
  const findPublishers = async () => [
    { ...(await publishing('read_page')())[0], origin: 'https://ads.example' },
  ];
  const { view, offered } = await start({ findPublishers });
  await view.ask('Hello');
  expect(offered()).toEqual(expect.arrayContaining(['read_active_tab', 'site_read_page']));
});
