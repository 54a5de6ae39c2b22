import { expect } from 'vitest';
import { serveGateway } from '../../cli/serve-gateway.ts';
import { startModelServer } from '../servers/model-server.ts';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';

test('a widget with no key is answered through the gateway, on a listed site only', async ({
  page,
  site,
  otherSite,
  onTestFinished,
}) => {
  const model = await startModelServer({ key: 'sk-site-secret' });
  const gateway = await serveGateway(
    { key: 'sk-site-secret', upstream: model.baseUrl, origins: [site.origin], models: ['m'] },
    { host: '127.0.0.1', port: 0 },
  );
  onTestFinished(() => {
    gateway.closeAllConnections();
    gateway.close();
    return model.close();
  });
  const tag = `<script src="/widget/sidelong.js" data-base-url="http://127.0.0.1:${gateway.address().port}/v1" data-model="m" data-open></script>`;
  const chat = chatIn(page);

  model.reply({ toolCalls: [{ name: 'read_active_tab', arguments: {} }] }, 'Through the gateway.');
  for (const [host, outcome] of [
    [site, 'Through the gateway.'],
    [otherSite, 'The model cannot be reached'],
  ]) {
    host.pages['/host'] = host.pages['/tides'] + tag;
    await page.goto(host.url('/host'));
    await chat.ask('What makes tides?');
    await chat.shows(outcome);
  }
  expect(model.requests).toHaveLength(2);
});
