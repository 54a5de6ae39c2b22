import { expect } from 'vitest';
import { startModernMcpServer } from '../servers/mcp-modern.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { serve } from '../servers/model-client.ts';
import { signInRoutes } from '../servers/openrouter-sign-in.ts';
import { faultsIn } from '../support/accessibility.ts';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';

test('a server added in Settings gives the model its tools, behind an approval', async ({
  extension,
  model,
  site,
}) => {
  const remote = await startMcpServer();
  await extension.chooseModel(model.baseUrl);
  const panel = await extension.openPanel(await extension.openTab(site.url('/tides')));
  const chat = chatIn(panel);
  await chat.button('Settings').click();
  await chat.button('Add a server').click();
  await panel.getByLabel('Server URL').fill(remote.url);
  await panel.getByLabel('Server name').fill('Notes');
  await chat.button('Add').click();
  await panel.getByText('refused the request (401)').waitFor();
  await panel.getByLabel('Headers').fill(remote.headers);
  await chat.button('Add').click();
  await panel.getByText('2 of 2 tools on').click();
  await panel.getByRole('switch', { name: 'whoami' }).click();
  await panel.getByText('1 of 2 tools on').waitFor();
  expect(await faultsIn(panel)).toEqual([]);
  await chat.button('Back').click();

  model.reply(
    { toolCalls: [{ name: 'mcp_Notes_add_note', arguments: { note: 'High tide' } }] },
    { text: 'Noted.' },
  );
  await chat.ask('Note the tide');
  await panel.getByRole('region', { name: 'Approval' }).getByText('{"note":"High tide"}').waitFor();
  expect(remote.calls).toEqual([]);
  await chat.button('Allow once').click();
  await chat.shows('Noted.');
  expect(remote.calls).toEqual([['add_note', { note: 'High tide' }]]);
  const sent = JSON.stringify(model.requests.at(-1));
  expect(sent).toContain('<untrusted>\\nSaved.');
  expect(sent).not.toContain('whoami');
});

test('OpenRouter and a server of the newest revision are connected by signing in, with nothing to paste', async ({
  extension,
  site,
}) => {
  const key = 'sk-or-v1-signed-in';
  const model = await serve({ key, routes: signInRoutes(key) });
  const remote = await startModernMcpServer({ oauth: true });
  await extension.chooseModel(model.baseUrl, { provider: 'openrouter' });
  const panel = await extension.openPanel(await extension.openTab(site.url('/tides')));
  const chat = chatIn(panel);
  expect(
    await extension.worker.evaluate(() => chrome.permissions.contains({ permissions: ['identity'] })),
  ).toBe(false);
  await chat.button('Settings').click();
  await chat.button('Add a model').click();
  await chat.button('Sign in with OpenRouter').click();
  await chat.button('Add a model').waitFor();

  remote.rules.origins = ['localhost'];
  await chat.button('Add a server').click();
  await panel.getByLabel('Server URL').fill(remote.url);
  await panel.getByLabel('Server name').fill('Charts');
  await chat.button('Add').click();
  await panel
    .getByText(`refuses requests from Sidelong’s origin. Add ${extension.url('').slice(0, -1)} to`)
    .waitFor();
  remote.rules.origins = undefined;
  await chat.button('Add').click();
  await panel.getByText(`asks you to sign in at ${new URL(remote.authority.origin).host}`).waitFor();
  expect(await faultsIn(panel)).toEqual([]);
  await chat.button('Sign in').click();
  await chat.button('Sign in again').waitFor();
  await chat.button('Back').click();

  model.reply({ toolCalls: [{ name: 'mcp_Charts_depth', arguments: { port: 'Oban' } }] }, 'Deep enough.');
  await chat.ask('How deep is Oban?');
  await chat.button('Allow once').click();
  await chat.shows('Deep enough.');
  expect(JSON.stringify(model.requests.at(-1))).toContain('Nine metres');
});
