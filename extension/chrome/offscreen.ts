import { serial } from '../../lib/base/async.ts';
import { type Outcome, unwrap } from '../../lib/base/failure.ts';
import type { OffscreenCall, Service, ServiceName } from '../offscreen/services.ts';

type Method<Name extends ServiceName, Key extends keyof Service<Name>> = Extract<
  Service<Name>[Key],
  (...args: never[]) => unknown
>;

const inTurn = serial();

/** An extension may have only one, and it outlives the worker. */
async function ensureDocument(): Promise<void> {
  if ((await chrome.runtime.getContexts({ contextTypes: ['OFFSCREEN_DOCUMENT'] })).length) return;
  await chrome.offscreen.createDocument({
    url: 'offscreen/index.html',
    // Reasons cannot be added later. `AUDIO_PLAYBACK` would have Chrome close it after 30 s of silence.
    reasons: ['BLOBS', 'WORKERS', 'USER_MEDIA', 'WEB_RTC'],
    justification: 'Reads PDF files, runs local language models and holds voice calls.',
  });
}

/** Calls a service in the offscreen document. Arguments and results must survive JSON. */
export async function callOffscreen<Name extends ServiceName, Key extends keyof Service<Name> & string>(
  service: Name,
  method: Key,
  ...args: Parameters<Method<Name, Key>>
): Promise<Awaited<ReturnType<Method<Name, Key>>>> {
  await inTurn(ensureDocument);
  const call: OffscreenCall = { type: 'offscreen.call', service, method, args };
  const outcome: Outcome<Awaited<ReturnType<Method<Name, Key>>>> = await chrome.runtime.sendMessage(call);
  return unwrap(outcome);
}
