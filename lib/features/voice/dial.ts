import { attempt, SidelongError, unwrap } from '../../base/failure.ts';
import type { Host } from '../../host/host.ts';
import { cleanKey } from '../../models/endpoint.ts';
import type { Accepted, Offer } from './call/protocol.ts';
import type { LiveCall } from './live-call.ts';
import { memoryOf } from './memory.ts';
import { DEFAULT_OPTIONS, SUCCESSOR_MODEL, type VoiceOptions } from './options.ts';
import { MODEL_GONE, postOffer } from './post-offer.ts';
import { sessionConfig } from './session-config.ts';

type Answered = Pick<Accepted, 'sdp' | 'model'>;

/** Changes the fields that are given, and keeps the others. */
export async function configureVoice(host: Host, fields: Partial<VoiceOptions>): Promise<void> {
  await host.inTurn(async () =>
    host.settings.update({ voice: { ...(await host.settings.read()).voice, ...fields } }),
  );
  await host.changed('settings');
}

export async function requireKey(host: Host): Promise<string> {
  const key = cleanKey((await host.settings.key('openai')) ?? '');
  if (!key) throw new SidelongError('voice_no_key', 'Add one in Settings, under OpenAI API key.');
  if (/[^!-~]/.test(key)) {
    throw new SidelongError(
      'voice_auth',
      'The API key has characters that no key has. Copy it again in full.',
    );
  }
  return key;
}

async function withKey(
  { host, tab, signal }: LiveCall,
  options: VoiceOptions,
  sdp: string,
): Promise<Answered> {
  const { baseUrl, model } = options;
  const session = { ...(await sessionConfig(host, tab, options)), model };
  return { model, sdp: await postOffer({ baseUrl, token: await requireKey(host), sdp, session }, signal) };
}

async function withSuccessor(call: LiveCall, sdp: string): Promise<Answered> {
  const { host, options } = call;
  if (options.model !== DEFAULT_OPTIONS.model) {
    throw new SidelongError(
      'voice_refused',
      `There is no model ${options.model}. Choose another in Settings.`,
    );
  }
  const answered = await withKey(call, { ...options, model: SUCCESSOR_MODEL }, sdp);
  await call.switchModel(SUCCESSOR_MODEL);
  await configureVoice(host, { model: SUCCESSOR_MODEL });
  host.notify({
    code: 'voice_model_moved',
    message: `${options.model} is no longer offered, so calls now use ${SUCCESSOR_MODEL}.`,
  });
  return answered;
}

async function answerTo(call: LiveCall, { sdp, modelGone }: Offer): Promise<Answered> {
  const { access, options, signal } = call;
  const secret = await access.clientSecret?.(signal);
  if (secret) {
    const { value: token, baseUrl = options.baseUrl, model = options.model } = secret;
    return { model, sdp: await postOffer({ baseUrl, token, sdp }, signal) };
  }
  if (modelGone) return withSuccessor(call, sdp);
  const outcome = await attempt(() => withKey(call, options, sdp));
  return !outcome.ok && outcome.failure.code === MODEL_GONE ? withSuccessor(call, sdp) : unwrap(outcome);
}

/** The host makes the request, so that the key never travels to another context. */
export async function dial(call: LiveCall, offer: Offer): Promise<Accepted> {
  const { messages } = call.thread.state.conversation;
  return {
    memory: memoryOf(messages.filter(({ id }) => !offer.unansweredIds.includes(id))),
    session: await sessionConfig(call.host, call.tab, call.options),
    ...(await answerTo(call, offer)),
  };
}
