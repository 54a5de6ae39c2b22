import { expect, test } from 'vitest';
import { primitive } from '../../tests/support/agent.ts';
import { BUDGETS, fullSite, GUIDANCE, overheadOf } from '../../tests/support/prompt-budget.ts';
import { workspaceOf } from '../../tests/support/site.ts';
import { startHost } from '../../tests/support/test-host.ts';
import { estimateTokens } from '../base/tokens.ts';
import { ACTING_TOOLS } from '../features/acting/acting-tools.ts';
import { OFFERS } from '../features/acting/offer.ts';
import { Workspace } from '../features/workspace/files/workspace.ts';
import { createMemoryStore } from '../store/memory-store.ts';
import { setStanding } from './allowed-tabs.ts';
import { wireName } from './wire-name.ts';

const driver = { browser: {}, primitives: () => Promise.reject(new Error('No page is reached here.')) };

/**
 * The estimate counts JSON punctuation dearly: for these requests it is at least 1.6 times the o200k count, as
 * `npm run bench -- tokens` shows.
 */
const OVERCOUNT = 1.6;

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
  const started = await startHost({ driver, ...overrides });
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

const BUILT_IN = ['read_active_tab', ...OFFERS.map(({ name }) => wireName(name)), 'tools_load'];

test('the tools and instructions stay the same while a conversation turns to acting', async () => {
  const workspace = new Workspace(createMemoryStore());
  const { host, model, view, offered, tokens } = await start({ workspace });
  await view.ask('Hello');
  expect(offered()).toEqual(expect.arrayContaining(BUILT_IN));
  expect(tokens()).toBeLessThanOrEqual(BUDGETS.plain);

  await setStanding(host, view.state().tab, 'allowed');
  model.reply({ toolCalls: [{ name: 'page_snapshot', arguments: {} }] });
  await view.ask('Press it');
  expect(model.requests.map(overheadOf)).toEqual(Array(3).fill(overheadOf(model.requests[0])));
});

test('each argument on offer is one that its tool takes', () => {
  for (const { name, properties = {} } of OFFERS) {
    const { args } = ACTING_TOOLS.find((tool) => tool.name === name);
    expect(Object.keys(args.def.out.shape), name).toEqual(expect.arrayContaining(Object.keys(properties)));
  }
});

test('a small context gets the tools that act only once the model has looked', async () => {
  const { host, model, view, offered } = await start();
  await host.settings.update({
    model: { provider: 'custom', baseUrl: model.baseUrl, id: 'small', contextTokens: 8192 },
  });
  model.reply({ toolCalls: [{ name: 'page_snapshot', arguments: {} }] });
  await view.ask('Press it');
  expect(model.requests[0].tools).toHaveLength(4);
  expect(offered()).toEqual(BUILT_IN);
});

test.each(Object.entries(GUIDANCE))(
  'the token budgets hold beside a map in %s and memory',
  async (_, guidance) => {
    const files = Object.entries(fullSite(guidance)).map(([name, content]) => [
      `scopes/private/sites/a.example/${name}`,
      content,
    ]);
    const { workspace } = await workspaceOf(Object.fromEntries(files));
    const { view, offered, tokens } = await start({ workspace });
    await view.ask('Hello');
    expect(offered()).toEqual(
      expect.arrayContaining(['pointer_click', 'actions_site', 'storage_read_file', 'storage_remember']),
    );
    expect(tokens()).toBeLessThanOrEqual(BUDGETS.mapped);
  },
);

test('a rare tool is listed, loaded by name, and stays for the conversation', async () => {
  const { model, view, offered, result } = await start();
  model.reply({ toolCalls: [{ name: 'tools_load', arguments: {} }] });
  await view.ask('What else can you do?');
  expect(result()).toContain('locator_wait_for: ');
  expect(offered()).not.toContain('locator_wait_for');

  model.reply({ toolCalls: [{ name: 'tools_load', arguments: { names: ['locator.wait_for'] } }] });
  await view.ask('Wait');
  await view.ask('Later');
  expect(offered()).toContain('locator_wait_for');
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
  const { view, offered } = await start({ publishers: publishing(name) });
  await view.ask('Hello');
  expect(offered()).toContain(name);
  expect(offered()).not.toContain('read_active_tab');
});

test('a page cannot take the name of any built-in, on offer or not', async () => {
  const builtIn = ['read_active_tab', 'tools.load', 'actions.site', ...ACTING_TOOLS.map(({ name }) => name)];
  const { view, offered } = await start({
    source: new Workspace(createMemoryStore()),
    publishers: publishing(...builtIn.map(wireName)),
  });
  await view.ask('Hello');
  expect(offered().slice(BUILT_IN.length)).toEqual(builtIn.map((name) => `site_${wireName(name)}`));
});

test.each([116, 117])(
  'with %i tools of a page a request holds 128, and the last can be loaded',
  async (count) => {
    const names = Array.from({ length: count }, (_, n) => `t${n}`);
    const { model, view, offered } = await start({ publishers: publishing(...names) });
    await view.ask('Hello');
    expect(offered()).toHaveLength(128);
    expect(offered()).toEqual([...BUILT_IN, ...names.slice(0, 116)]);

    model.reply({ toolCalls: [{ name: 'tools_load', arguments: { names: names.slice(-1) } }] });
    await view.ask('Use the last one');
    expect(offered()).toHaveLength(128);
    expect(offered().at(-1)).toBe(names.at(-1));
  },
);

test('a site that is never read lends no tools', async () => {
  const { host, view, offered } = await start({ publishers: publishing('find_tide') });
  await host.settings.update({ neverRead: ['https://a.example'] });
  await view.ask('Hello');
  expect(offered()).not.toContain('find_tide');
});

test('a frame of another origin does not displace the reader', async () => {
  const publishers = async () => [{ ...(await publishing('read_page')())[0], origin: 'https://ads.example' }];
  const { view, offered } = await start({ publishers });
  await view.ask('Hello');
  expect(offered()).toEqual(expect.arrayContaining(['read_active_tab', 'site_read_page']));
});

/** The question that a call of the model's raises. */
async function questionFor(name: string, args: object, overrides = {}) {
  const { model, view } = await start(overrides);
  model.reply({ toolCalls: [{ name, arguments: args }] });
  await view.request('chat.send', { text: 'Go' });
  await expect.poll(() => view.state().run?.question).toBeTruthy();
  return view.state().run.question;
}

test("a frame's tool descriptions do not reach the top page's tools unasked", async () => {
  const publishers = async () => [
    ...(await publishing('search')()),
    { ...(await publishing('balance')())[0], origin: 'https://bank.example' },
  ];
  expect(await questionFor('search', { q: 'x' }, { publishers })).toMatchObject({
    foreign: ['https://bank.example'],
  });
});

test.each([
  ['browser_navigate', '/items/3/delete', true],
  ['browser_open_tab', '/items/3/delete', true],
  ['browser_navigate', '/how-to-delete-files', false],
])('%s to %s is consequential: %s', async (name, path, consequential) => {
  const [, args] = primitive(name, { url: `https://a.example${path}` });
  expect(await questionFor(name, args)).toMatchObject({ consequential, grantable: !consequential });
});

test.each(['cart_item_delete', 'find_and_purchase'])(
  "a page's %s is consequential, whatever it claims",
  async (name) => {
    expect(await questionFor(name, {}, { publishers: publishing(name) })).toMatchObject({
      consequential: true,
    });
  },
);
