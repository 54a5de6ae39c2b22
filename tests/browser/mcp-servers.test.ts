import { expect } from 'vitest';
import { startMcpServer } from '../servers/mcp-server.ts';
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
