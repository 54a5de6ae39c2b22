import * as z from 'zod/mini';
import { attempt, SidelongError } from '../../lib/base/failure.ts';
import { dig, textOf } from '../../lib/base/json.ts';
import { createCallControls } from '../../lib/features/voice/call/controls.ts';
import { type ClientSecret, NO_CALL, type VoiceAccess } from '../../lib/features/voice/call/protocol.ts';
import { callHostOf } from '../../lib/features/voice/calls.ts';
import type { Host } from '../../lib/host/host.ts';
import { ownPass, PASS_HEADER } from '../../lib/models/gateway-pass.ts';
import { gatewayNote } from '../../lib/models/gateway-terms.ts';
import type { WidgetOptions } from '../options/options.ts';

const ANSWER_WITHIN_MS = 20_000;

/** As OpenAI's `POST /realtime/client_secrets` answers. */
const secretSchema = z.object({
  value: z.string().check(z.regex(/^[!-~]+$/)),
  session: z.optional(z.object({ model: z.optional(z.string()) })),
});

async function fetchSecret(
  endpoint: string,
  options: WidgetOptions,
  stop: AbortSignal,
  pass?: string,
): Promise<ClientSecret> {
  const { fetch: request = fetch, voiceBaseUrl } = options;
  const headers = pass ? { ...options.headers, [PASS_HEADER]: pass } : options.headers;
  const signal = AbortSignal.any([stop, AbortSignal.timeout(ANSWER_WITHIN_MS)]);
  const reply = await attempt(() => request(endpoint, { method: 'POST', headers, signal }));
  if (!reply.ok) throw new SidelongError('voice_unreachable', 'This site’s voice service did not answer.');
  const body: unknown = await reply.value.json().catch(() => undefined);
  const secret = reply.value.ok && secretSchema.safeParse(body).data;
  if (secret) {
    const baseUrl = voiceBaseUrl && new URL(voiceBaseUrl, location.href).href;
    return { value: secret.value, model: secret.session?.model, baseUrl: baseUrl || undefined };
  }
  const { needsPass, terms } = gatewayNote(body) ?? {};
  // A new pass, since a call uses one up.
  if (needsPass && terms?.challenge && !pass)
    return fetchSecret(endpoint, options, stop, await ownPass(terms.challenge, true, stop));
  const { status } = reply.value;
  throw new SidelongError(
    status >= 500 || status === 429 ? 'voice_unreachable' : 'voice_refused',
    textOf(dig(body, 'error', 'message')) ??
      `This site’s voice service gave no client secret (status ${status}).`,
  );
}

/** Both halves of a call run in the page. */
export function voiceAccess(host: Host, options: WidgetOptions): VoiceAccess {
  const { voiceEndpoint = '' } = options;
  const controls = createCallControls((callId) => callHostOf(host, callId));
  const start = async (callId: string): Promise<void> => {
    // The widget may have been removed while this code loaded, which would leave a call with no Stop.
    if (!host.views.size) throw new SidelongError(NO_CALL, 'The call has ended.');
    await controls.start(callId);
  };
  return {
    controls: { ...controls, start },
    clientSecret: (signal) => fetchSecret(voiceEndpoint, options, signal),
  };
}
