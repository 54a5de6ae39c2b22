import type { RealtimeSessionCreateRequest } from 'openai/resources/realtime/realtime';
import { attempt, SidelongError } from '../../base/failure.ts';
import { dig, parseJson, textOf } from '../../base/json.ts';
import { httpUrl } from '../../base/url.ts';
import { saysModelIsGone } from './call/model-gone.ts';

const ANSWER_WITHIN_MS = 20_000;
const MAX_MESSAGE_CHARS = 500;

export const MODEL_GONE = 'voice_model_gone';

export interface Posting {
  baseUrl: string;
  /** An API key, or a client secret. */
  token: string;
  sdp: string;
  /** Left out with a client secret, which has its own. */
  session?: RealtimeSessionCreateRequest;
}

function bodyOf({ sdp, session }: Posting): FormData | Blob {
  if (!session) return new Blob([sdp], { type: 'application/sdp' });
  const form = new FormData();
  form.set('sdp', sdp);
  form.set('session', JSON.stringify(session));
  return form;
}

function refusal(status: number, body: string, token: string): SidelongError {
  const error = dig(parseJson(body), 'error');
  const code = textOf(dig(error, 'code'));
  const said = textOf(dig(error, 'message')) ?? `The voice service answered with status ${status}.`;
  const message = said.replaceAll(token, '…').slice(0, MAX_MESSAGE_CHARS);
  if (status === 401) return new SidelongError('voice_auth', message);
  if (saysModelIsGone({ code, message })) return new SidelongError(MODEL_GONE, message);
  const passing = status >= 500 || (status === 429 && code !== 'insufficient_quota');
  return new SidelongError(passing ? 'voice_unreachable' : 'voice_refused', message);
}

/** Trades an SDP offer for the service's answer. Version 6 of the SDK has no method for this. */
export async function postOffer(posting: Posting, signal: AbortSignal): Promise<string> {
  const { baseUrl, token } = posting;
  const url = httpUrl(baseUrl);
  if (!url) throw new SidelongError('voice_refused', 'The base URL for voice is not an http(s) address.');
  url.pathname = url.pathname.replace(/\/*$/, '/realtime/calls');
  const reply = await attempt(async () => {
    const response = await fetch(url, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}` },
      body: bodyOf(posting),
      signal: AbortSignal.any([signal, AbortSignal.timeout(ANSWER_WITHIN_MS)]),
    });
    return { response, body: await response.text() };
  });
  if (!reply.ok) {
    throw new SidelongError(
      'voice_unreachable',
      `${url.host} did not answer. Check the network and start again.`,
    );
  }
  const { response, body } = reply.value;
  if (!response.ok) throw refusal(response.status, body, token);
  if (!body.startsWith('v=0')) throw new SidelongError('voice_refused', `${url.host} is not a Realtime API.`);
  return body;
}
