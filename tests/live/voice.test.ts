import { execFileSync } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startSite } from '../servers/site-server.ts';
import { launchExtension } from '../support/extension.ts';
import { callIn } from '../support/voice.ts';

const {
  OPENAI_API_KEY: key,
  OPENAI_BASE_URL: baseUrl = 'https://api.openai.com/v1',
  OPENAI_VOICE_MODEL: model,
} = process.env;

const PAGE = `<title>Harbour notice</title><main><h1 style="font-size:90px;background:lime">Harbour notice</h1>
  <p>The ferry to the island leaves from the north pier. The name of the ferry is Marigold.</p></main>`;
const PCM_RATE = 24_000;

/** A WAV file of the words and ten seconds of silence, for Chromium's fake microphone. */
async function record(input: string): Promise<string> {
  const response = await fetch(`${baseUrl}/audio/speech`, {
    method: 'POST',
    headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
    body: JSON.stringify({ model: 'gpt-4o-mini-tts', voice: 'alloy', response_format: 'pcm', input }),
  });
  if (!response.ok) throw new Error(`No speech for the microphone: ${await response.text()}`);
  // The file starts to play before the call has connected.
  const silence = Buffer.alloc(PCM_RATE * 2 * 10);
  const samples = Buffer.concat([silence, Buffer.from(await response.arrayBuffer()), silence]);
  const header = Buffer.from('RIFF....WAVEfmt ....................data....');
  header.writeUInt32LE(36 + samples.length, 4);
  header.writeUInt32LE(16, 16); // The size of the format chunk
  header.writeUInt16LE(1, 20); // PCM
  header.writeUInt16LE(1, 22); // Mono
  header.writeUInt32LE(PCM_RATE, 24);
  header.writeUInt32LE(PCM_RATE * 2, 28);
  header.writeUInt16LE(2, 32); // Bytes in a sample
  header.writeUInt16LE(16, 34); // Bits in a sample
  header.writeUInt32LE(samples.length, 40);
  const folder = await mkdtemp(join(tmpdir(), 'sidelong-speech-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, 'speech.wav'), Buffer.concat([header, samples]));
  return join(folder, 'speech.wav');
}

test.skipIf(!key)('a real call hears a question, reads the page, speaks, and sees a screenshot', async () => {
  execFileSync('npm', ['run', 'build']);
  const speech = await record('Read this page, and tell me the name of the ferry.');
  const site = await startSite({ '/': PAGE });
  onTestFinished(site.close);
  const extension = await launchExtension({
    args: [
      '--use-fake-device-for-media-stream',
      `--use-file-for-fake-audio-capture=${speech}%noloop`,
      // The last of these flags wins, so the service is the one name that resolves.
      `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE ${new URL(baseUrl).hostname}`,
    ],
  });
  onTestFinished(() => extension.close());
  await extension.context.grantPermissions(['microphone']);
  await extension.store({ settings: { version: 1, voice: { baseUrl, model } }, keys: { openai: key } });
  const panel = await extension.openPanel(await extension.openTab(site.url()));
  panel.setDefaultTimeout(60_000);
  const chat = callIn(panel);

  await chat.button('Start voice').click();
  await chat.log.locator('.user-message').getByText(/ferry/i).waitFor();
  await chat.shows(/Marigold/i);
  await chat.ask('Take a screenshot. What colour is behind the heading?');
  await chat.shows(/green|lime/i);
  expect(await chat.bar.innerText()).toMatch(/\d+%/);
  expect(await panel.getByRole('alert').allInnerTexts()).toEqual([]);
  await chat.stop();
});
