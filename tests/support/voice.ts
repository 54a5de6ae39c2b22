import { expect } from 'vitest';
import { FAKE_MICROPHONE, REALTIME_KEY, startRealtimeServer } from '../servers/realtime-server.ts';
import { chatIn } from './chat.ts';
import { launchChromium } from './chromium.ts';
import { launchExtension, until } from './extension.ts';
import { test as base, owned } from './fixtures.ts';

/** The usual fixtures, in browsers with a fake microphone that is yet to be allowed, and a Realtime peer. */
export const test = base.extend<{ realtime: Awaited<ReturnType<typeof startRealtimeServer>> }>({
  realtime: owned(startRealtimeServer),
  sharedExtension: [owned(() => launchExtension({ args: FAKE_MICROPHONE })), { scope: 'file' }],
  sharedBrowser: [owned(() => launchChromium(FAKE_MICROPHONE)), { scope: 'file' }],
});

export const voiceSettings = ({ baseUrl }, key = REALTIME_KEY) => ({
  settings: { version: 1, voice: { baseUrl } },
  keys: { openai: key },
});

export function callIn(view: Parameters<typeof chatIn>[0]) {
  const chat = chatIn(view);
  const bar = view.getByRole('region', { name: 'Voice call' });
  return {
    ...chat,
    bar,
    status: (text: string) => bar.getByRole('status').getByText(text, { exact: true }).waitFor(),
    lines: () => chat.log.locator('.user-message, .voice-bubble, .voice-message > p').allInnerTexts(),
    async stop() {
      await chat.button('Stop').click();
      await chat.button('Start voice').waitFor();
    },
  };
}

/** The peer's nth connection, once the client has set it up. */
export async function connection(realtime, index = 0) {
  const peer = await until('a connection', () => realtime.calls[index]);
  await until('its session', () => peer.received.length);
  return peer;
}

export async function nthOutput(peer, index: number): Promise<string> {
  await expect.poll(() => peer.outputs().length).toBeGreaterThan(index);
  return peer.outputs()[index];
}
