import { readFileSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { bridgeUrl } from '../../lib/features/bridge/protocol.ts';
import { faultsIn } from '../support/accessibility.ts';
import { report } from '../support/agent.ts';
import { diskFolder, freePort, startAgent, TOKEN } from '../support/bridge.ts';
import { chatIn } from '../support/chat.ts';
import { launchExtension } from '../support/extension.ts';
import { test } from '../support/fixtures.ts';
import { mapOf, staticAction, workflowAction } from '../support/site.ts';
import { html, open } from '../support/teaching.ts';

const APP = `<title>Ferry</title><form action="/booked"><input name="who" aria-label="Name"></form>
  <button onclick="this.textContent = 'Counted'">Count</button>
  <main><h1>Sailings</h1>${Array.from({ length: 900 }, (_, i) => `<p>Sailing ${i} leaves Oban for Mull when the tide allows it to.</p>`).join('')}</main>
  <script>document.modelContext?.registerTool({ name: 'add', description: 'Adds', annotations: { readOnlyHint: true },
    execute: ({ a, b }) => ({ sum: a + b }) })</script>`;

const turnOn = (extension, port: number) =>
  extension.store({ bridge: { url: bridgeUrl(port), enabled: true }, keys: { bridge: TOKEN } });

async function allowedTab(extension, site) {
  site.pages['/app'] = APP;
  const page = await extension.openTab(site.url('/app'));
  const panel = await extension.openPanel(page);
  await chatIn(panel).button('Allow this tab').click();
  await chatIn(panel).button('Tab allowed').waitFor();
  return { page, panel, button: chatIn(panel).button };
}

test('paired in Settings, an agent reads, sees and acts in an allowed tab', async ({
  extension,
  site,
  otherSite,
}) => {
  const port = await freePort();
  const { client, call } = await startAgent(port);
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names).toEqual(
    expect.arrayContaining(['actions.site', 'pointer.click', 'overlay.open', 'runtime.session.log']),
  );
  const { page, panel, button } = await allowedTab(extension, site);
  const alarms = () => extension.worker.evaluate(() => chrome.alarms.getAll());
  expect(await alarms()).toEqual([]);

  await button('Settings').click();
  await panel.getByLabel('Bridge URL').fill(bridgeUrl(port));
  await panel.getByLabel('Pairing token').fill('not-the-token-of-this-bridge');
  await panel.getByLabel('Pairing token').press('Enter');
  await panel.getByText('different pairing tokens').waitFor();
  await panel.getByLabel('Pairing token').fill(TOKEN);
  await panel.getByLabel('Pairing token').press('Enter');
  await panel.getByRole('status').getByText('Bridge connected').waitFor();
  await button('Back').click();
  await panel.getByText('Bridge connected').waitFor();

  await extension.openTab(otherSite.url('/tides'));
  expect((await call('page.read', { target_url_contains: otherSite.origin })).error.code).toBe(
    'runtime_not_found',
  );
  const { payload_path } = await call('page.read');
  expect(JSON.parse(readFileSync(payload_path, 'utf8')).output.text).toContain('Sailing 899 leaves');
  const shot = await call('browser.screenshot');
  expect(shot.output).not.toHaveProperty('data_url');
  expect(shot.images).toMatchObject([
    { type: 'image', mimeType: 'image/jpeg', data: expect.stringMatching(/^\/9j\//) },
  ]);
  expect((await call('page.tools.list')).output.tools).toMatchObject([{ name: 'add' }]);
  expect((await call('page.tools.call', { name: 'add', arguments: { a: 2, b: 3 } })).output).toContain(
    '"sum":5',
  );

  const locator = { selector: 'input' };
  const type = () => call('text.insert', { target: locator, text: 'Ada', ...report('text.insert') });
  const denied = type();
  await button('Deny').waitFor();
  expect(await faultsIn(panel)).toEqual([]);
  await button('Deny').click();
  expect(await denied).toMatchObject({ isError: true, error: { code: 'denied' } });
  expect(await page.inputValue('input')).toBe('');
  await Promise.all([type(), button('Allow once').click()]);
  await expect.poll(() => page.inputValue('input')).toBe('Ada');
  await call('keyboard.press', { key: 'Enter', ...report('keyboard.press') });
  await expect.poll(() => site.requests).toContain('/booked?who=Ada');

  await button('Settings').click();
  await button('Disconnect').click();
  await expect.poll(alarms).toEqual([]);
});

test('the bridge and Upload give the same catalog, and an edited map runs at once', async ({
  extension,
  site,
}) => {
  const at = (scope: string, file: string) => `scopes/${scope}/sites/127.0.0.1/${file}`;
  const files = [{ id: 'notes', path: 'notes.md' }];
  const { root, write } = await diskFolder({
    [at('public', 'actions.json')]: mapOf(
      [staticAction('ferry.about', 'public'), staticAction('ferry.ports', ['Mull'])],
      { x_actions: { files } },
    ),
    [at('public', 'notes.md')]: '# Tides',
    [at('shared/crew', 'actions.json')]: mapOf([
      staticAction('ferry.about', 'crew', { description: 'Ours' }),
    ]),
  });
  const { page, panel } = await allowedTab(extension, site);
  const port = await freePort();
  await turnOn(extension, port);
  const list = async ({ call }) => (await call('actions.site', { mode: 'list' })).output;

  const watching = await startAgent(port, '--storage', root);
  const fromBridge = await list(watching);
  expect(fromBridge.actions.map(({ name }) => name)).toEqual(['ferry.about', 'ferry.ports']);
  expect((await watching.call('storage.read_file', { id: 'notes' })).output.value.text).toBe('# Tides');
  await watching.client.close();

  await extension.worker.evaluate(async () =>
    chrome.storage.local.remove(
      (await chrome.storage.local.getKeys()).filter((key) => key.startsWith('workspace:')),
    ),
  );
  const plain = await startAgent(port);
  expect((await list(plain)).actions).toEqual([]);
  const options = await extension.openTab(extension.url('options/index.html'));
  await options.locator('input[webkitdirectory]').setInputFiles(root);
  await expect.poll(() => list(plain)).toEqual(fromBridge);
  await Promise.all([plain.client.close(), options.close()]);

  const { call } = await startAgent(port, '--storage', root);
  await call('storage.list');
  const steps = [{ id: 'press', primitive: 'pointer.click', args: { locator: { selector: 'button' } } }];
  await write(at('private', 'actions.json'), mapOf([workflowAction('ferry.count', steps)]));
  await extension.closePanel(panel);
  const counted = call('actions.site', { mode: 'call', action: 'ferry.count' });
  const overlay = await extension.overlayOf(page);
  await chatIn(overlay).button('Allow once').click();
  expect((await counted).isError).toBe(false);
  await expect.poll(() => page.textContent('button')).toBe('Counted');

  // In an overlay that is already open, a new card is not live at once either.
  await overlay.evaluate(() => {
    const { documentElement: root } = document;
    globalThis.sights = [];
    new MutationObserver(() => sights.push(root.dataset.sight)).observe(root, {
      attributeFilter: ['data-sight'],
    });
  });
  const again = call('actions.site', { mode: 'call', action: 'ferry.count' });
  await chatIn(overlay).button('Deny').waitFor();
  await Promise.all([again, chatIn(overlay).button('Deny').click()]);
  expect(await overlay.evaluate('sights')).toContain('settling');
});

test('a call that a killed worker cuts off fails clearly, and the line comes back', async ({ site }) => {
  const extension = await launchExtension();
  onTestFinished(() => extension.close());
  const port = await freePort();
  const { call } = await startAgent(port);
  await turnOn(extension, port);
  const { page, panel, button } = await allowedTab(extension, site);
  const cutOff = call('browser.navigate', { url: site.url('/tides') });
  await button('Deny').waitFor();
  await extension.closePanel(panel);
  await extension.worker.evaluate(() => chrome.alarms.clearAll());
  await extension.killWorker(page);
  expect((await cutOff).error.code).toBe('connection_lost');
  // No view, page load or alarm is there to wake it.
  expect((await call('page.info', report('page.info'))).output).toMatchObject({
    ok: true,
    primitive: 'page.info',
    value: { url: site.url('/app') },
  });
});

test('a taught action that the agent runs waits for the user at a password', async ({ extension, site }) => {
  const form = html(`<label>Password <input type="password"></label>
    <button onclick="document.querySelector('p').textContent = 'Welcome aboard'">Join</button><p role="status"></p>`);
  const { page, panel, chat, ...user } = await open(extension, site, form);
  await user.teach();
  await page.getByLabel('Password').pressSequentially('hunter2');
  await page.getByText('Join').click();
  await user.finish(3);
  await user.save('join');
  await page.reload();

  const port = await freePort();
  const { call } = await startAgent(port);
  await turnOn(extension, port);
  const joined = call('actions.site', { mode: 'call', action: 'join' });
  await chat.button('Allow once').click();
  await panel.getByText(/Fill in “Password”/).waitFor();
  await chat.button('Continue').click();
  expect((await joined).isError).toBe(false);
  expect(await page.getByRole('status').innerText()).toBe('Welcome aboard');
});
