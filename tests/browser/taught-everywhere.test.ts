import { expect } from 'vitest';
import { bridgeUrl } from '../../lib/features/bridge/protocol.ts';
import { freePort, startAgent, TOKEN } from '../support/bridge.ts';
import { html, open } from '../support/teaching.ts';
import { callIn, connection, nthOutput, test, voiceSettings } from '../support/voice.ts';

const FORM =
  html(`<form><label>Place <input></label><label><input type="checkbox"> Dogs</label><button>Add</button></form>
<script>
  document.forms[0].onsubmit = (event) => {
    event.preventDefault();
    const [place, dogs] = event.target;
    parent.document.querySelector('ul').appendChild(document.createElement('li')).textContent = place.value + ' ' + dogs.checked;
  };
</script>`);

test('taught in a frame from the overlay, an action runs from text chat, voice and the bridge', async ({
  extension,
  site,
  model,
  realtime,
}) => {
  site.pages['/form'] = FORM;
  await extension.context.grantPermissions(['microphone']);
  const { settings, keys } = voiceSettings(realtime);
  const port = await freePort();
  const agent = await startAgent(port);
  await extension.store({
    settings: { ...settings, model: { provider: 'custom', baseUrl: model.baseUrl, id: 'test-model' } },
    keys: { ...keys, bridge: TOKEN },
    bridge: { url: bridgeUrl(port), enabled: true },
  });
  const home = html('<iframe src="/form"></iframe><ul></ul>');
  const { page, panel, chat, steps, ...user } = await open(extension, site, home, { inOverlay: true });
  const form = page.frameLocator('body > iframe');
  await user.teach();
  await form.getByLabel('Place').pressSequentially('Mull');
  await form.getByText('Dogs').click();
  await form.getByText('Add').click();
  await user.finish(4);
  expect((await steps()).slice(1)).toEqual([
    'Type {place} into the field “Place”',
    'Set the checkbox “Dogs” to {dogs}',
    'Click the button “Add” beside “Dogs”',
  ]);
  await user.save('walks.add');
  await chat.button('Close').click();
  const request = (place: string) => ({ mode: 'call', action: 'walks.add', arguments: { place } });

  model.reply({ toolCalls: [{ name: 'actions_site', arguments: request('Jura') }] }, 'Added Jura.');
  await chat.ask('Add Jura');
  await chat.button('Allow once').click();
  await chat.shows('Added Jura.');

  await form.getByLabel('Dogs').uncheck();
  const [bridged] = await Promise.all([
    agent.call('actions.site', request('Coll')),
    chat.button('Allow once').click(),
  ]);
  expect(bridged.output).toMatchObject({ postcondition: { ok: true } });

  const call = callIn(panel);
  await call.button('Start voice').click();
  await call.status('Listening');
  const peer = await connection(realtime);
  realtime.reply({ calls: [{ name: 'actions_site', arguments: request('Eigg') }] });
  peer.hear('Add Eigg.');
  await call.button('Allow once').click();
  expect(await nthOutput(peer, 0)).toContain('"postcondition":{"ok":true');
  await call.stop();

  await expect
    .poll(() => page.locator('li').allInnerTexts())
    .toEqual(['Mull true', 'Jura true', 'Coll true', 'Eigg true']);
});
