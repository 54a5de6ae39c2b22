import { serial } from '../../lib/base/async.ts';
import { type Remote, remote } from '../../lib/base/calls.ts';
import { exchangeWith } from './services.ts';

const inTurn = serial();

/** An extension may have only one, and it outlives the worker. */
async function ensureDocument(): Promise<void> {
  if ((await chrome.runtime.getContexts({ contextTypes: ['OFFSCREEN_DOCUMENT'] })).length) return;
  await chrome.offscreen.createDocument({
    url: 'offscreen/index.html',
    // Reasons cannot be added later. `AUDIO_PLAYBACK` would have Chrome close it after 30 s of silence.
    reasons: ['BLOBS', 'WORKERS', 'USER_MEDIA', 'WEB_RTC'],
    justification:
      'Reads documents, runs local language models, holds voice calls and watches over the bridge.',
  });
}

/** The exports of `<name>.offscreen.ts`, which runs in the offscreen document. */
export function offscreen<Api>(name: string): Remote<Api> {
  return remote(async (request) => {
    await inTurn(ensureDocument);
    return exchangeWith(name)(request);
  });
}
