import { expect } from 'vitest';
import { serveGateway } from '../../cli/gateway/serve.ts';
import { serve } from '../servers/model-client.ts';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { examples } from '../support/manual.ts';

test('a widget with no key is answered through the gateway, on a listed site only', async ({
  page,
  site,
  otherSite,
  onTestFinished,
}) => {
  const model = await serve({ key: 'sk-site-secret' });
  const gateway = await serveGateway(
    { key: 'sk-site-secret', upstream: model.baseUrl, origins: [site.origin], models: ['gpt-5-mini'] },
    { host: '127.0.0.1', port: 0 },
  );
  onTestFinished(() => {
    gateway.closeAllConnections();
    gateway.close();
  });
  const tag = examples('docs/reference/gateway.md', 'html')[0]
    .replace('/sidelong/', '/widget/')
    .replace('https://shop.example', `http://127.0.0.1:${gateway.address().port}`);
  const chat = chatIn(page);

  model.reply({ toolCalls: [{ name: 'read_active_tab', arguments: {} }] }, 'Through the gateway.');
  for (const [host, outcome] of [
    [site, 'Through the gateway.'],
    [otherSite, 'The model cannot be reached'],
  ]) {
    host.pages['/host'] = host.pages['/tides'] + tag;
    await page.goto(host.url('/host'));
    await chat.button('Open chat').click();
    await chat.ask('What makes tides?');
    await chat.shows(outcome);
  }
  expect(model.requests).toHaveLength(2);
});

test('a widget behind a site’s own gateway sends the visitor’s token', async ({ page, site }) => {
  const model = await serve({ key: 'visitor-token' });
  site.pages['/host'] = `${site.pages['/tides']}<div id="element" style="height: 500px"></div>
    <script src="/widget/sidelong.js" data-manual></script>
    <script>const visitorToken = 'visitor-token';
    ${examples('docs/reference/gateway.md', 'js').at(-1).replace('https://llm.shop.example', model.origin)}</script>`;
  await page.goto(site.url('/host'));
  await chatIn(page).ask('Hello');
  await chatIn(page).shows('test model speaking');
});
