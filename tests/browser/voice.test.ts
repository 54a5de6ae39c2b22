import { describe, expect } from 'vitest';
import { report } from '../support/agent.ts';
import { gate } from '../support/chat.ts';
import { until } from '../support/extension.ts';
import { callIn, connection, nthOutput, test, voiceSettings } from '../support/voice.ts';

const CLICK = {
  name: 'pointer_click',
  arguments: { locator: { selector: '#add' }, ...report('pointer.click') },
};
const COUNTER = `<title>Counter</title><main><h1>A counter</h1><p>It counts the presses of its button.</p>
  <button id="add" onclick="window.count = (window.count ?? 0) + 1">Count</button></main>`;

/** As the tab in front shows it. */
const badge = ({ worker }) =>
  worker.evaluate(async () => {
    const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
    return chrome.action.getBadgeText({ tabId: tab.id });
  });

async function startCall({ extension, realtime, site }, { path = '/tides', inOverlay = false } = {}) {
  site.pages['/counter'] = COUNTER;
  await extension.context.grantPermissions(['microphone']);
  await extension.store(voiceSettings(realtime));
  const page = await extension.openTab(site.url(path));
  const view = await (inOverlay ? extension.openOverlay(page) : extension.openPanel(page));
  const chat = callIn(view);
  await chat.button('Start voice').click();
  await chat.status('Listening');
  return { page, view, chat, peer: await connection(realtime) };
}

describe('a call in the extension', () => {
  test('carries audio both ways, mutes, and ends with Stop', async ({ extension, realtime, site }) => {
    const { chat, peer } = await startCall({ extension, realtime, site });
    expect(peer.config).toMatchObject({ model: 'gpt-realtime-2', audio: { output: { voice: 'marin' } } });
    await chat.shows(`Bridge tools loaded: ${peer.config.tools.length}.`);
    await expect.poll(() => badge(extension)).toBe('ON');
    await expect.poll(() => peer.audio.audible).toBeGreaterThan(3);

    await chat.button('Mute').click();
    await chat.status('Muted');
    const level = async () => Number(await chat.bar.getByLabel('Sound level').getAttribute('value'));
    const packets = async (count: number) => {
      const from = peer.audio.packets;
      await expect.poll(() => peer.audio.packets).toBeGreaterThan(from + count);
    };
    await packets(15);
    const { audible } = peer.audio;
    await packets(75);
    expect(peer.audio.audible).toBe(audible);
    await expect.poll(level).toBe(0);

    // With the microphone muted, any level is the peer's voice.
    peer.audio.playsBack = true;
    await expect.poll(level).toBeGreaterThan(0);
    await chat.button('Mute').click();
    await expect.poll(() => peer.audio.audible).toBeGreaterThan(audible);

    await chat.stop();
    await expect.poll(peer.hungUp).toBe(true);
    await expect.poll(() => badge(extension)).toBe('');
    expect(peer.refused).toEqual([]);
  });

  test('shows each utterance once and in order, and is interrupted by speech or typing', async ({
    extension,
    realtime,
    site,
  }) => {
    const { chat, peer } = await startCall({ extension, realtime, site });
    const first = gate();
    realtime.reply({ text: 'Twice a day.', hold: first.hold });
    const transcribe = peer.hearUntranscribed();
    await chat.shows('Twice');
    await chat.status('Speaking');
    first.release();
    await chat.shows('Twice a day.');
    transcribe('How often?');
    await chat.shows('How often?');

    realtime.reply({ text: 'Because of the moon.', hold: gate().hold, calls: [{ name: 'read_active_tab' }] });
    peer.hear('Why?');
    await chat.shows('Because');
    realtime.reply({ text: 'Spring tides are higher.', hold: gate().hold }, { text: 'Goodbye.' });
    peer.hear('No, wait.');
    await chat.shows('Spring');
    await chat.ask('That is all.');
    await chat.shows('Goodbye.');
    await chat.status('Listening');

    expect((await chat.lines()).slice(1)).toEqual([
      'How often?',
      'Twice a day.',
      'Why?',
      'Because',
      'No, wait.',
      'Spring',
      'That is all.',
      'Goodbye.',
    ]);
    expect(peer.texts()).toEqual(['That is all.']);
    expect(peer.outputs()).toEqual([]);
    expect(peer.refused).toEqual([]);
    // Four responses of (300 × 4 + 500 × 0.4 + 200 × 32 + 100 × 24 + 400 × 64) / 1e6 dollars.
    await chat.bar.getByText('$0.14').waitFor();
    await chat.stop();
  });

  test('runs tools, fits a screenshot to the channel, and shows only failures', async ({
    extension,
    realtime,
    site,
  }) => {
    realtime.options.maxMessageSize = 40_000;
    site.pages['/noise'] = `${site.pages['/tides']}<canvas width="900" height="700"></canvas><script>
      const pen = document.querySelector('canvas').getContext('2d');
      for (let i = 0; i < 40000; i++) { pen.fillStyle = 'hsl(' + (i * i) % 359 + ' 90% 50%)'; pen.fillRect((i % 225) * 4, i / 56, 4, 4); }
      </script>`;
    const { chat, peer } = await startCall({ extension, realtime, site }, { path: '/noise' });
    const shot = { name: 'browser_screenshot', arguments: report('browser.screenshot') };
    realtime.reply(
      { text: 'Let me look.', calls: [{ name: 'read_active_tab' }, shot, { name: 'fly' }] },
      { text: 'It is about tides.' },
    );
    peer.hear('What is this?');
    await chat.shows('It is about tides.');

    expect(JSON.stringify(peer.config.tools).match(/To act, look at the outline/g)).toHaveLength(1);
    expect(peer.outputs()[0]).toMatch(/<untrusted>.*tide/is);
    expect(Number(/"image_bytes":(\d+)/.exec(peer.outputs()[1])[1])).toBeGreaterThan(40_000);
    expect(peer.images()).toEqual([expect.stringMatching(/^data:image\/jpeg/)]);
    expect((await chat.lines()).slice(1)).toEqual([
      'What is this?',
      'Let me look.',
      'Tool fly failed: There is no tool named fly.',
      'It is about tides.',
    ]);
    expect(peer.requests()).toHaveLength(1);
    expect(peer.refused).toEqual([]);

    await chat.stop();
    const stored = JSON.stringify(await extension.stored());
    for (const entry of [
      'voice_started',
      'voice_microphone',
      'semantic_vad',
      'voice_usage',
      'browser.screenshot',
    ]) {
      expect(stored).toContain(entry);
    }
  });

  test('outlives its views, navigation and a change of tabs, and keeps to its tab', async ({
    extension,
    realtime,
    site,
    otherSite,
  }) => {
    const { page, chat, peer } = await startCall({ extension, realtime, site }, { inOverlay: true });
    peer.hear('In the overlay.');
    await chat.shows('In the overlay.');
    await extension.pressShortcut(page, 'toggle-overlay');
    await until('the overlay to close', () => page.frames().length === 1);
    peer.hear('With no view.');
    await extension.openOverlay(page);
    await page.goto(site.url('/counter'));
    await callIn(await extension.overlayOf(page)).shows('With no view.');

    otherSite.pages['/diary'] =
      '<title>Diary</title><main><p>A private thought, written down at some length.</p></main>';
    const other = await extension.openTab(otherSite.url('/diary'));
    await extension.closePanel(await extension.openPanel(other));
    const panel = callIn(await extension.openPanel(other));
    await panel.shows('With no view.');
    realtime.reply({ calls: [{ name: 'read_active_tab' }] }, { text: 'One.' });
    peer.hear('Read it.');
    expect(await nthOutput(peer, 0)).toMatch(/counts the presses.*in the background/s);
    await panel.shows('One.');

    await panel.button('Allow this tab').click();
    await panel.button('Allow this tab').waitFor({ state: 'detached' });
    realtime.reply({ calls: [{ name: 'read_active_tab' }] });
    peer.hear('Read it now.');
    expect(await nthOutput(peer, 1)).toContain('A private thought');

    await page.bringToFront();
    realtime.reply({ calls: [{ name: 'read_active_tab' }] });
    peer.hear('And again.');
    expect(await nthOutput(peer, 2)).toContain('A private thought');
    await other.goto(site.url('/bees'));
    realtime.reply({ calls: [{ name: 'read_active_tab' }] });
    peer.hear('Once more.');
    expect(await nthOutput(peer, 3)).toContain('has left its site');
    await panel.button('Use this tab').click();
    await panel.button('Use this tab').waitFor({ state: 'detached' });
    realtime.reply({ calls: [{ name: 'read_active_tab' }] });
    peer.hear('This one.');
    expect(await nthOutput(peer, 4)).toContain('counts the presses');

    await other.goto(otherSite.url('/diary'));
    await other.bringToFront();
    await panel.stop();
    await expect.poll(panel.text).toBe('');
    await page.bringToFront();
    await panel.shows('Read it now.');
    expect(realtime.calls).toHaveLength(1);
  });

  test('presses keys that do what they would for a person', async ({ extension, realtime, site }) => {
    site.pages['/search'] = '<form action="/bees"><input aria-label="Search" autofocus></form>';
    const { page, chat, peer } = await startCall({ extension, realtime, site }, { path: '/search' });
    await page.getByLabel('Search').focus();
    realtime.reply({
      calls: [{ name: 'keyboard_press', arguments: { key: 'Enter', ...report('keyboard.press') } }],
    });
    peer.hear('Search.');
    await chat.button('Allow once').click();
    await page.waitForURL('**/bees?');
    await chat.stop();
  });

  test('cannot be started through a cover that the page puts over the overlay', async ({
    extension,
    realtime,
    site,
  }) => {
    await extension.store(voiceSettings(realtime));
    const page = await extension.openTab(site.url('/tides'));
    const overlay = await extension.openOverlay(page);
    const chat = callIn(overlay);
    await page.evaluate(() => {
      const cover = Object.assign(document.createElement('div'), { popover: 'manual' });
      cover.style.cssText = 'width:100vw;height:100vh;pointer-events:none';
      document.body.appendChild(cover).showPopover();
    });
    await overlay.getByRole('alert').waitFor();
    await chat.button('Start voice').press('Enter');
    await chat.ask('Still text chat?');
    await chat.shows('Still text chat?');
    expect(await chat.bar.count()).toBe(0);
  });

  test('ends with a notice when its document is lost', async ({ extension, realtime, site }) => {
    const { page, view, chat, peer } = await startCall({ extension, realtime, site });
    await extension.worker.evaluate(() => chrome.offscreen.closeDocument());
    await extension.killWorker(page);
    await view.getByRole('alert').getByText('The browser ended the call').waitFor();
    await chat.button('Start voice').waitFor();
    await expect.poll(peer.hungUp).toBe(true);
  });

  test('opens the overlay for an approval, and takes no spoken yes', async ({
    extension,
    realtime,
    site,
  }) => {
    const { page, view, peer } = await startCall({ extension, realtime, site }, { path: '/counter' });
    await extension.closePanel(view);
    realtime.reply({ calls: [CLICK] });
    peer.hear('Press it.');
    const overlay = callIn(await extension.overlayOf(page));
    await overlay.status('Using tool');

    realtime.reply({ calls: [CLICK] }, { text: 'Please press the button.' }, { text: 'Done.' });
    peer.hear('Yes.');
    await overlay.shows('Please press the button.');
    expect(await page.evaluate('window.count')).toBeUndefined();
    await overlay.button('Allow once').click();
    await overlay.shows('Done.');
    expect(await page.evaluate('window.count')).toBe(1);

    // The yes covered one turn, not the call.
    realtime.reply({ calls: [CLICK] });
    peer.hear('Again.');
    await overlay.button('Deny').click();
    expect(await nthOutput(peer, 2)).toContain('denied');
    expect(await page.evaluate('window.count')).toBe(1);
    await overlay.stop();
  });

  test('reconnects with its memory, after a drop and at the time limit, and repeats no action', async ({
    extension,
    realtime,
    site,
  }) => {
    const { page, view, chat, peer } = await startCall({ extension, realtime, site }, { path: '/counter' });
    const click = { ...CLICK, id: 'call_once' };
    realtime.reply({ calls: [click] }, { text: 'Pressed it.', hold: gate().hold });
    peer.hear('Press it.');
    await chat.button('Allow once').click();
    await chat.shows('Pressed');

    realtime.options.outages = 1;
    peer.drop();
    await chat.status('Reconnecting');
    await view.getByRole('alert').getByText('what you say now is not heard').waitFor();
    const second = await connection(realtime, 1);
    await chat.status('Listening');
    await expect
      .poll(() => second.texts()[0])
      .toMatch(/User: Press it\.\nTool pointer\.click .*: done\nYou: Pressed/);
    await view.getByRole('alert').getByText('say it again').waitFor();
    await chat.shows('This is the peer.');
    expect(second.requests()).toMatchObject([{ response: { tool_choice: 'none' } }]);
    realtime.reply({ calls: [click] });
    second.hear('Still there?');
    expect(await nthOutput(second, 0)).toContain('made before');

    realtime.options.outages = 1;
    second.send({
      type: 'error',
      error: { type: 'invalid_request_error', code: 'session_expired', message: '60 minutes.' },
    });
    await chat.status('Reconnecting');
    await chat.ask('Typed in the gap.');
    const third = await connection(realtime, 2);
    await expect.poll(() => third.requests().length).toBe(1);
    expect(third.texts()).toEqual([expect.stringContaining('Still there?'), 'Typed in the gap.']);
    expect(third.texts()[0]).not.toContain('Typed in the gap.');
    expect(await page.evaluate('window.count')).toBe(1);
    expect((await chat.text()).match(/Bridge tools loaded/g)).toHaveLength(1);
    await chat.stop();
  });

  test('names a missing key and a wrong one, and moves on from a model that is gone', async ({
    extension,
    realtime,
    site,
  }) => {
    await extension.context.grantPermissions(['microphone']);
    const panel = await extension.openPanel(await extension.openTab(site.url('/tides')));
    const chat = callIn(panel);
    const alert = panel.getByRole('alert');
    await chat.button('Start voice').click();
    await alert.getByText('Voice needs an OpenAI API key').waitFor();

    await extension.store(voiceSettings(realtime, 'sk-wrong-key'));
    await chat.button('Start voice').click();
    await alert.getByText('The key was refused').waitFor();
    expect(await alert.innerText()).not.toContain('sk-wrong-key');
    await chat.idle();
    await expect.poll(() => badge(extension)).toBe('');

    realtime.options.models = ['gpt-realtime-2.1'];
    await extension.store(voiceSettings(realtime));
    await chat.button('Start voice').click();
    await chat.status('Listening');
    await expect.poll(() => alert.innerText()).toContain('calls now use gpt-realtime-2.1');
    expect((await extension.stored()).settings.voice).toEqual({
      baseUrl: realtime.baseUrl,
      model: 'gpt-realtime-2.1',
    });

    await chat.button('New chat').click();
    await expect.poll(realtime.calls[0].hungUp).toBe(true);
    await chat.button('Start voice').waitFor();
  });

  test('asks for the microphone in a tab, takes typing meanwhile, and then carries on', async ({
    extension,
    realtime,
    site,
  }) => {
    await extension.context.clearPermissions();
    await extension.store(voiceSettings(realtime));
    const panel = await extension.openPanel(await extension.openTab(site.url('/tides')));
    const chat = callIn(panel);
    await chat.button('Start voice').click();
    const asker = await extension.pageAt('microphone/index.html');
    await panel
      .getByRole('alert')
      .getByText(/microphone/)
      .waitFor();
    await chat.status('Connected for typing');
    await chat.ask('Can you read this?');
    await chat.shows('This is the peer.');
    const peer = await connection(realtime);
    expect(peer.audio.packets).toBe(0);

    // No protocol presses Allow in Chrome's prompt.
    await extension.context.grantPermissions(['microphone']);
    await Promise.all([
      asker.waitForEvent('close'),
      asker.evaluate(() => void setTimeout(() => location.reload())).catch(() => undefined),
    ]);
    await chat.status('Listening');
    await expect.poll(() => peer.audio.audible).toBeGreaterThan(0);
    await chat.stop();
  });

  test('is set up in the popup, whose changes apply to the next call', async ({
    extension,
    realtime,
    site,
  }) => {
    const { page, chat, peer } = await startCall({ extension, realtime, site });
    peer.hear('Remember the spring tide.');
    await chat.shows('This is the peer.');
    await extension.worker.evaluate(() => chrome.action.openPopup());
    const popup = await extension.pageAt('popup/index.html');
    const opened = (view) => view.locator('.settings-section[open] h2').allInnerTexts();
    await popup.getByText('A key is saved.').waitFor();
    expect(await opened(popup)).toEqual(['OpenAI API key']);

    for (const name of ['Voice', 'Turn detection (VAD)', 'Voice memory'])
      await popup.getByRole('heading', { name, exact: true }).click();
    await popup.getByRole('combobox', { name: 'Voice', exact: true }).selectOption('cedar');
    await popup.getByLabel('Your turn ends').selectOption('server_vad');
    await popup.getByLabel('Length of the silence').selectOption('800');
    await popup.getByRole('button', { name: 'View memory' }).click();
    const memory = await popup.locator('pre').innerText();
    expect(memory).toContain('User: Remember the spring tide.');
    await extension.closePanel(popup);
    expect(peer.config.audio.output.voice).toBe('marin');

    await chat.stop();
    await chat.button('Start voice').click();
    const next = await connection(realtime, 1);
    expect(next.config.audio).toMatchObject({
      output: { voice: 'cedar' },
      input: { turn_detection: { type: 'server_vad', silence_duration_ms: 800 } },
    });
    await expect.poll(next.texts).toEqual([memory]);

    const inTab = await extension.openTab(extension.url('popup/index.html'));
    await inTab.getByRole('button', { name: 'Delete key' }).click();
    await inTab.getByText('No key is saved.').waitFor();
    expect(await inTab.locator('.settings-section:not([open])').count()).toBe(0);
    await inTab.getByLabel('OpenAI API key').fill(' sk-new\t');
    await inTab.getByRole('button', { name: 'Save key' }).click();
    await inTab.getByText('A key is saved.').waitFor();
    expect((await extension.stored()).keys).toEqual({ openai: 'sk-new' });
    await chat.stop();
    await page.bringToFront();
    await chat.button('Settings').click();
    await chat.button('Clear memory').click();
    await chat.button('View memory').click();
    await (await extension.pageAt('sidepanel/index.html'))
      .getByText('A call here would be told nothing.')
      .waitFor();
  });

  test('goes on through restarts of the worker, with no word lost and no action repeated', async ({
    extension,
    realtime,
    site,
  }) => {
    const { page, view, chat, peer } = await startCall({ extension, realtime, site }, { path: '/counter' });
    const rest = gate();
    realtime.reply({ text: 'Before and after the restart.', hold: rest.hold });
    peer.hear('First.');
    await chat.shows('Before');
    await extension.killWorker(page);
    rest.release();
    await chat.shows('Before and after the restart.');

    realtime.reply({ calls: [CLICK] }, { text: 'It was cut short.' });
    peer.hear('Press it.');
    await chat.button('Allow once').waitFor();
    await extension.killWorker(page);
    expect(await nthOutput(peer, 0)).toContain('interrupted');
    await chat.shows('It was cut short.');

    await extension.closePanel(view);
    await extension.killWorker(page);
    realtime.reply({ calls: [{ name: 'read_active_tab' }] }, { text: 'A counter.' });
    peer.hear('With nothing awake.');
    expect(await nthOutput(peer, 1)).toContain('counts the presses');

    const again = callIn(await extension.openPanel(page));
    await again.shows('A counter.');
    await again.ask('Typed.');
    await again.shows('This is the peer.');
    expect((await again.lines()).slice(1)).toEqual([
      'First.',
      'Before and after the restart.',
      'Press it.',
      expect.stringMatching(/^Tool pointer.click failed: It was interrupted/),
      'It was cut short.',
      'With nothing awake.',
      'A counter.',
      'Typed.',
      'This is the peer.',
    ]);
    expect(await page.evaluate('window.count')).toBeUndefined();
    expect(realtime.calls).toHaveLength(1);
    await again.stop();
    await expect.poll(peer.hungUp).toBe(true);
  });
});
