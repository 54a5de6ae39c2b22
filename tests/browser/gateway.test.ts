import { expect } from 'vitest';
import { serve } from '../servers/model-client.ts';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { KEY, startGateway } from '../support/gateway.ts';
import { examples } from '../support/manual.ts';

/** The manual's tag, on a page of each site, with a gateway at its defaults that lists the first. */
async function embed(sites, options = {}, origin = sites[0].origin) {
  const model = await serve({ key: KEY });
  const gateway = await startGateway({
    key: KEY,
    upstream: model.baseUrl,
    origins: [origin],
    models: ['gpt-6-luna'],
    ...options,
  });
  const tag = examples('docs/reference/gateway.md', 'html')[0]
    .replace('/sidelong/', '/widget/')
    .replace('"/llm', `"${gateway.origin}`);
  for (const { pages } of sites) pages['/host'] = pages['/tides'] + tag;
  return { model, log: gateway.log };
}

async function open(page, url) {
  const chat = chatIn(page);
  await page.goto(url);
  await chat.button('Open chat').click();
  return chat;
}

test('a widget with no key is answered through the gateway, on a listed site only', async ({
  page,
  site,
  otherSite,
}) => {
  const { model, log } = await embed([site, otherSite], { api: 'responses', instructions: 'Keep to tides.' });
  const passes = new Set();
  page.on(
    'request',
    (request) => request.method() === 'POST' && passes.add(request.headers()['sidelong-pass']),
  );
  model.reply(
    'A summary.',
    { toolCalls: [{ name: 'read_active_tab', arguments: {} }] },
    'Through the gateway.',
  );
  const chat = await open(page, site.url('/host'));
  await chat.summarize();
  await chat.shows('A summary.');
  await chat.idle();
  await page.reload();
  await chat.shows('A summary.');
  await chat.ask('What makes tides?');
  await chat.shows('Through the gateway.');
  expect([log, passes.size]).toEqual([[], 1]);
  for (const { instructions, input } of model.requests) {
    expect(instructions).toMatch(/^Keep to tides\./);
    expect(input[0].content[0].text).toMatch(/^<task>.*cite its passage/s);
  }

  await open(page, otherSite.url('/host'));
  await chat.ask('What makes tides?');
  await chat.shows('The assistant cannot be reached');
  expect(log.at(-1)).toContain(`The origin "${otherSite.origin}" is not on the list.`);
  expect(model.requests).toHaveLength(3);
});

test('on plain HTTP a pass is made too, and images are fitted to the gateway before anything is sent', async ({
  page,
  site,
}) => {
  const origin = `http://shop.test:${site.port}`;
  const { model, log } = await embed([site], { proofOfWork: 16, api: 'responses' }, origin);
  const chat = await open(page, `${origin}/host`);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  // Noise, of which a PNG takes 0.9 MB and a JPEG 0.2.
  const png = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 512, height: 512 });
    const image = new ImageData(512, 512);
    image.data.set(image.data.map((_, index) => (index % 4 === 3 ? 255 : Math.random() * 256)));
    canvas.getContext('2d').putImageData(image, 0, 0);
    return canvas.toDataURL().split(',')[1];
  });
  const attach = (count) =>
    page.locator('input[type=file]').setInputFiles(
      Array.from({ length: count }, (_, n) => ({
        name: `${n + 1}.png`,
        mimeType: 'image/png',
        buffer: Buffer.from(png, 'base64'),
      })),
    );
  const imagesSent = () => JSON.stringify(model.requests.at(-1)).match(/data:image/g).length;

  await attach(8);
  await page.getByText('8.png does not fit: this site takes 1.4 MB of images in one message.').waitFor();
  model.reply('The first.', 'The second.');
  await chat.ask('What are these?');
  await chat.shows('The first.');
  expect(imagesSent()).toBeGreaterThan(4);

  await attach(3);
  await page.getByRole('button', { name: /Remove 3\.png/ }).waitFor();
  await chat.ask('And these?');
  await chat.shows('The second.');
  expect([imagesSent(), log]).toEqual([3, []]);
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
