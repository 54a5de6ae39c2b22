import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { faultsIn } from '../support/accessibility.ts';
import { runTurn } from '../support/agent.ts';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';

const POLYFILL = readFileSync(
  join(import.meta.dirname, '../../node_modules/@mcp-b/webmcp-polyfill/dist/index.iife.js'),
  'utf8',
);

/** The polyfill leaves a native API alone, so the page first takes that away. */
const LOAD_POLYFILL = `delete Document.prototype.modelContext; ${POLYFILL}; WebMCPPolyfill.initializeWebMCPPolyfill();`;

const TOOLS = `
  window.calls = []; window.first = new AbortController();
  const tool = (name, execute, more, options) => document.modelContext.registerTool(
    { name, description: 'Does ' + name, execute: (args, extra) => (calls.push(name), execute(args, extra)), ...more }, options);
  tool('add', ({ a, b }) => ({ sum: a + b }), { annotations: { readOnlyHint: true },
    inputSchema: { type: 'object', properties: { a: { type: 'number' }, b: { type: 'number' } }, required: ['a', 'b'] } },
    { signal: first.signal });
  tool('fail', () => { throw new DOMException('Failed to parse input arguments', 'UnknownError'); });
  tool('flood', () => 'x'.repeat(5e6));
  tool('hang', (_, extra) => new Promise(() => extra?.signal.addEventListener('abort', () => calls.push('aborted'))));
  tool('leave', () => new Promise(() => { location = '/tides'; }));`;

async function openWithTools({ extension, model, site }, html: string) {
  site.pages['/app'] = html;
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(site.url('/app'));
  const { id } = await extension.tabOf(page);
  return {
    page,
    badge: () => extension.worker.evaluate((tabId) => chrome.action.getBadgeText({ tabId }), id),
  };
}

test.for([
  ['the native API', ''],
  ['the polyfill, arriving late', LOAD_POLYFILL],
])('tools are counted, listed and called once through %s', async ([, setup], { extension, model, site }) => {
  const { page, badge } = await openWithTools({ extension, model, site }, '<p>Shop');
  await page.evaluate(`${setup};${TOOLS};0`);
  await expect.poll(badge).toBe('5');

  const panel = await extension.openPanel(page);
  await panel.getByText('Page tools (5)').click();
  await panel.getByText('Does flood').waitFor();
  if (!setup) expect(await faultsIn(panel)).toEqual([]);

  const { box } = chatIn(panel);
  await box.pressSequentially('/flo');
  await panel.getByRole('option', { name: '/flood' }).click();
  await expect.poll(() => box.inputValue()).toMatch(/^[^/]+flood/);

  const reading = await runTurn(panel, model, ['add', { a: 2, b: 3 }], ['add', { a: 'two' }]);
  expect(reading.approvals).toEqual([]);
  expect(reading.results[0]).toContain('{"sum":5}');
  expect(reading.results[1]).toContain('Invalid arguments');

  const { results } = await runTurn(panel, model, ['fail', {}], ['flood', {}]);
  expect(results[0]).toContain('tool failed');
  expect(results[1]).toContain('The start of 5000000 characters');
  expect(results[1].length).toBeLessThan(100_000);
  expect(await page.evaluate('calls')).toEqual(['add', 'fail', 'flood']);

  await page.evaluate('first.abort()');
  await expect.poll(badge).toBe('4');
  await panel.getByText('Page tools (4)').waitFor();

  expect((await runTurn(panel, model, ['leave', {}])).results[0]).toContain('navigated');
  await expect.poll(badge).toBe('');
});

test('Stop reaches a tool that hangs, and an approval does not outlive its document', async ({
  extension,
  model,
  site,
}) => {
  const { page, badge } = await openWithTools({ extension, model, site }, `<script>${TOOLS}</script>`);
  await expect.poll(badge).toBe('5');
  const chat = chatIn(await extension.openPanel(page));
  model.reply({ toolCalls: [{ name: 'hang', arguments: {} }] });
  await chat.ask('Wait');
  await chat.button('Allow once').click();
  await expect.poll(() => page.evaluate('calls')).toEqual(['hang']);
  await chat.button('Stop').click();
  await expect.poll(() => page.evaluate('calls')).toEqual(['hang', 'aborted']);

  model.reply({ toolCalls: [{ name: 'flood', arguments: {} }] });
  await chat.ask('Flood');
  await chat.button('Allow once').waitFor();
  await page.reload();
  await chat.button('Allow once').click();
  await chat.shows('test model speaking');
  expect(await page.evaluate('calls')).toEqual([]);
});

test('forms and frames publish tools, but no form fills a password', async ({
  extension,
  model,
  site,
  otherSite,
}) => {
  const whoami = (name: string) =>
    `<script>document.modelContext.registerTool({ name: 'whoami', description: 'Who', execute: () => '${name}' })</script>`;
  site.pages['/near'] = whoami('near');
  otherSite.pages['/far'] = whoami('far');
  const { page, badge } = await openWithTools(
    { extension, model, site },
    `<form toolname="greet" tooldescription="Greets" toolautosubmit
       onsubmit="event.preventDefault();event.respondWith(Promise.resolve('Hello '+this.who.value))">
       <input name="who"><input name="key" type="password"></form>
     <iframe src="/near"></iframe><iframe allow="tools" src="${otherSite.url('/far')}"></iframe>`,
  );
  await expect.poll(badge).toBe('3');
  const calls = [
    ['greet', { who: 'Ada' }],
    ['greet', { key: 'x' }],
    ['whoami', {}],
    ['site_whoami', {}],
  ];
  const { results } = await runTurn(await extension.openPanel(page), model, ...calls);
  expect(results[0]).toContain('Hello Ada');
  expect(results[1]).toContain('never read or filled');
  expect(
    results
      .slice(2)
      .map((result) => /near|far/.exec(result)?.[0])
      .sort(),
  ).toEqual(['far', 'near']);
});

test('the widget calls polyfilled tools and those of its `tools` option', async ({ page, model, site }) => {
  site.pages['/app'] =
    '<div style="height:600px"></div><script src="/widget/sidelong.js" data-manual></script>';
  await page.goto(site.url('/app'));
  await page.evaluate(async (baseUrl) => {
    const tools = [{ name: 'stock', description: 'Stock', execute: async ({ item }) => ({ [item]: 7 }) }];
    await Sidelong.mount(document.querySelector('div'), { baseUrl, model: 'm', tools });
  }, model.baseUrl);
  await page.getByText('Page tools (1)').waitFor();
  await page.evaluate(`${LOAD_POLYFILL};${TOOLS};0`);
  await page.getByText('Page tools (6)').waitFor();
  const { results } = await runTurn(page, model, ['stock', { item: 'oars' }], ['add', { a: 1, b: 1 }]);
  expect(results[0]).toContain('{"oars":7}');
  expect(results[1]).toContain('{"sum":2}');
});
