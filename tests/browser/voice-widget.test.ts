import { expect } from 'vitest';
import { faultsIn } from '../support/accessibility.ts';
import { gate } from '../support/chat.ts';
import { examples } from '../support/manual.ts';
import { callIn, connection, nthOutput, test } from '../support/voice.ts';

async function openWidget({ page, site, model, realtime }, endpoint = realtime.secretUrl) {
  const voice = endpoint && `data-voice-endpoint="${endpoint}" data-voice-base-url="${realtime.baseUrl}"`;
  const tag = examples('docs/reference/voice.md', 'html')[0]
    .replace('sidelong.js', '/widget/sidelong.js')
    .replace('"/llm/v1"', `"${model.baseUrl}" data-open`)
    .replace(/data-voice-endpoint=".*?"/, voice);
  site.pages['/host'] = `${site.pages['/tides']}<script>
    const capture = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wish) => {
      window.captures = (window.captures ?? 0) + 1;
      return (window.microphone = await capture(wish));
    };
    </script>${tag}`;
  await page.goto(site.url('/host'));
  const chat = callIn(page);
  await chat.box.waitFor();
  return chat;
}

async function startCall(fixtures) {
  await fixtures.page.context().grantPermissions(['microphone']);
  const chat = await openWidget(fixtures);
  await chat.button('Start voice').click();
  await chat.status('Listening');
  return { chat, peer: await connection(fixtures.realtime) };
}

test('the widget calls with a client secret, and text chat goes on from the call', async ({
  page,
  site,
  model,
  realtime,
}) => {
  const { chat, peer } = await startCall({ page, site, model, realtime });
  expect(peer.config).toMatchObject({
    model: 'gpt-realtime-2.1',
    instructions: expect.stringContaining('voice call'),
  });
  await expect.poll(() => peer.audio.audible).toBeGreaterThan(0);
  realtime.reply({ calls: [{ name: 'read_active_tab' }] }, { text: 'Tides.' });
  peer.hear('What is this about?');
  expect(await nthOutput(peer, 0)).toMatch(/tide/i);
  await chat.shows('Tides.');
  expect(await faultsIn(page)).toEqual([]);

  await chat.stop();
  expect(await page.evaluate('microphone.active')).toBe(false);
  await chat.ask('And in writing?');
  await chat.shows('test model speaking');
  const asked = model.requests.at(-1).messages.filter(({ role }) => role === 'user');
  expect(asked.map(({ content }) => content)).toEqual(['What is this about?', 'And in writing?']);
});

test('a long call renders only its end, and the shelf keeps all of it', async ({
  page,
  site,
  model,
  realtime,
}) => {
  const { chat, peer } = await startCall({ page, site, model, realtime });
  for (let turn = 1; turn <= 70; turn++) {
    realtime.reply({});
    peer.hear(`Turn ${turn}.`);
  }
  await chat.shows('Turn 70.');
  await expect.poll(() => chat.log.getByText('Turn 2.').count()).toBe(0);
  await chat.stop();
  await page.reload();
  await chat.shows('Turn 70.');
  await expect
    .poll(async () => {
      await chat.log.evaluate((log) => log.parentElement.scrollTo(0, 0));
      return chat.log.getByText(/^Turn \d+\.$/).count();
    })
    .toBe(70);
});

test('five silent minutes end a call and release the microphone', async ({ page, site, model, realtime }) => {
  await page.clock.install();
  const { chat, peer } = await startCall({ page, site, model, realtime });
  const wait = async (minutes: number) => {
    // In steps that the host's watchdog takes for a live call.
    for (let step = 0; step < minutes * 3; step++) await page.clock.fastForward(20_000);
  };
  await wait(4);
  peer.hear('Still here.');
  await chat.shows('This is the peer.');
  await wait(4);
  expect(await page.evaluate('microphone.active')).toBe(true);
  await wait(1);
  await page.getByRole('alert').getByText('Nothing was said for 5 minutes').waitFor();
  expect(await page.evaluate('microphone.active')).toBe(false);
  await expect.poll(peer.hungUp).toBe(true);
});

test('a widget that is removed while voice loads never opens the microphone', async ({
  page,
  site,
  model,
  realtime,
}) => {
  await page.context().grantPermissions(['microphone']);
  const chat = await openWidget({ page, site, model, realtime }, '');
  const options = {
    baseUrl: model.baseUrl,
    voiceEndpoint: realtime.secretUrl,
    voiceBaseUrl: realtime.baseUrl,
  };
  const mount = () =>
    page.evaluate(async (given) => {
      document.body.replaceChildren();
      window.widget = await Sidelong.mount(document.body, given);
      await widget.open();
    }, options);
  await mount();
  await chat.button('Start voice').waitFor();
  const { hold, release } = gate();
  await page.route(/parts\/voice-/, (route) => hold.then(() => route.continue()));
  await Promise.all([page.waitForRequest(/parts\/voice-/), chat.button('Start voice').click()]);
  await page.evaluate('widget.unmount()');
  release();

  // This later call loads the same code, so the first would have dialled by the time that it is up.
  await mount();
  await chat.button('Start voice').click();
  await chat.status('Listening');
  expect(realtime.calls).toHaveLength(1);
  expect(await page.evaluate('captures')).toBe(1);
});

test('a refused microphone is explained, and typing still reaches the call', async ({
  page,
  site,
  model,
  realtime,
}) => {
  await page.context().grantPermissions([]);
  const chat = await openWidget({ page, site, model, realtime });
  await chat.button('Start voice').click();
  await page.getByRole('alert').getByText('The microphone is blocked').waitFor();
  await chat.ask('Hello?');
  await chat.shows('This is the peer.');
  expect(realtime.calls[0].texts()).toEqual(['Hello?']);
});

test('voice is neither offered nor loaded without an endpoint, and a broken one is named', async ({
  page,
  site,
  model,
  realtime,
}) => {
  await page.context().grantPermissions(['microphone']);
  const plain = await openWidget({ page, site, model, realtime }, '');
  await plain.ask('Hello?');
  await plain.shows('test model speaking');
  await plain.idle();
  expect(await plain.button('Start voice').count()).toBe(0);
  expect(site.requests.filter((path) => /voice/i.test(path))).toEqual([]);

  const chat = await openWidget({ page, site, model, realtime }, '/no-such-endpoint');
  await chat.button('Start voice').click();
  await page.getByRole('alert').getByText('gave no client secret (status 404)').waitFor();
  expect(await page.evaluate('microphone.active')).toBe(false);
});
