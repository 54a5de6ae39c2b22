import { attempt, type Failure } from '../../base/failure.ts';
import type { ModelChoice } from '../../store/model-choice.ts';
import { listLiveModels } from '../catalog/live-models.ts';
import { closestModel } from '../catalog/search.ts';
import { cleanKey, destinationOf, type Endpoint, resolveEndpoint } from '../endpoint.ts';
import { type ModelAccess, ModelError } from '../model.ts';
import { forget } from './knowledge.ts';
import { openModel } from './open-model.ts';
import { explainBlock } from './reachability.ts';

export interface ConnectionReport {
  ok: boolean;
  message: string;
  /** A change to the choice that should mend it. */
  fix?: { baseUrl: string } | { id: string };
}

/** Long enough for a local server to load a model. */
const TIMEOUT_MS = 90_000;
const MAX_WAIT_SECONDS = 10;

/** Asks for one word, and resolves to the model's name at the first sign of an answer. */
async function greet(choice: ModelChoice, access: ModelAccess, signal: AbortSignal): Promise<string> {
  const endpoint = resolveEndpoint(choice, access);
  const limited = AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]);
  forget(choice, endpoint);
  try {
    const model = await openModel(choice, access);
    const messages = [{ role: 'user' as const, text: 'Say OK.' }];
    for await (const event of model.stream(
      { system: '', messages, tools: [], maxOutputTokens: 16 },
      limited,
    )) {
      if (event.type !== 'waiting') break;
      const seconds = Math.ceil(((event.until ?? 0) - Date.now()) / 1000);
      // The form has no countdown.
      if (seconds > MAX_WAIT_SECONDS)
        throw new ModelError(
          'model_rate_limit',
          `${endpoint.name} asks you to wait. Try again in ${seconds} s.`,
        );
    }
    return model.info.name;
  } catch (error) {
    if (!limited.aborted) throw error;
    throw new ModelError(
      'model_stalled',
      `${endpoint.name} gave no answer in ${TIMEOUT_MS / 1000} s. It may still be loading the model: try again.`,
    );
  } finally {
    // A local server knows the real context size only now that the model is loaded.
    forget(choice, endpoint);
  }
}

/** The address with the scheme that its writer most likely left out. */
function withScheme(address: string): string {
  if (/^([a-z]+:\/\/|\.{0,2}\/|$)/i.test(address)) return address;
  return `${/^(localhost|[\d.]+|\[.*\]|[^/.]+|[^/]+\.local)(:\d+)?(\/|$)/.test(address) ? 'http' : 'https'}://${address}`;
}

/** Where the API most likely is, if not at the address given. Always on the same server, since the key goes there. */
function likelyBaseUrl(baseUrl: string): string | undefined {
  const trimmed = baseUrl.replace(
    /\/(models|responses|messages|completions|chat|api\/(chat|generate|tags))$/,
    '',
  );
  const likely = /\/v\d+$/.test(trimmed) ? trimmed.replace(/(\/v1)+$/, '/v1') : `${trimmed}/v1`;
  return likely === baseUrl ? undefined : likely;
}

async function diagnose(
  failure: Failure,
  choice: ModelChoice,
  endpoint: Endpoint,
  access: ModelAccess,
  signal: AbortSignal,
): Promise<Omit<ConnectionReport, 'ok'>> {
  const { code, message } = failure;
  if (!['model_not_found', 'model_unreachable', 'model_cut_off'].includes(code)) return { message };

  const likely = choice.baseUrl && likelyBaseUrl(endpoint.baseUrl);
  const baseUrl = likely && likely + (destinationOf(choice)?.search ?? '');
  if (baseUrl) {
    const there = await attempt(() => greet({ ...choice, baseUrl }, access, signal));
    const listed = async (): Promise<boolean> =>
      (await attempt(() => listLiveModels({ ...choice, baseUrl }, access, signal))).ok;
    if (there.ok || there.failure.code === 'model_auth' || (await listed())) {
      return { message: `The model server is at ${likely}, not at ${endpoint.baseUrl}.`, fix: { baseUrl } };
    }
  }

  const models = await attempt(() => listLiveModels(choice, access, signal));
  if (!models.ok) {
    // Some providers leave the CORS headers off a 401, which then looks like a network fault.
    if (models.failure.code === 'model_auth') return { message: models.failure.message };
    return {
      message: (code === 'model_unreachable' && (await explainBlock(endpoint, signal))) || message,
    };
  }
  const other = models.value.some(({ id }) => id === choice.id)
    ? undefined
    : closestModel(models.value, choice.id);
  if (code !== 'model_not_found' || !other) return { message };
  return {
    message: `${endpoint.name} does not offer “${choice.id}”. The closest model is “${other.id}”.`,
    fix: { id: other.id },
  };
}

/** Slips that every request mends by itself, which the user should still hear about. */
function slips(choice: ModelChoice, { key }: ModelAccess): string[] {
  return [
    ...(key && cleanKey(key) !== key
      ? ['The key had spaces or other text around it, which is ignored.']
      : []),
    ...(/\/chat\/completions\/*$/.test(choice.baseUrl?.trim() ?? '')
      ? ['The base URL does not need /chat/completions at its end.']
      : []),
  ];
}

/** Tries the model for real and says what is wrong, if anything. It throws only when `signal` aborts. */
export async function testConnection(
  choice: ModelChoice,
  access: ModelAccess,
  signal: AbortSignal,
): Promise<ConnectionReport> {
  const typed = choice.baseUrl?.trim() ?? '';
  if (withScheme(typed) !== typed) {
    return {
      ok: false,
      message: 'The base URL must start with http:// or https://.',
      fix: { baseUrl: withScheme(typed) },
    };
  }
  const endpoint = await attempt(() => resolveEndpoint(choice, access));
  if (!endpoint.ok) return { ok: false, message: endpoint.failure.message };

  const answer = await attempt(() => greet(choice, access, signal));
  signal.throwIfAborted();
  if (answer.ok)
    return {
      ok: true,
      message: [`Connected. ${answer.value} answered.`, ...slips(choice, access)].join(' '),
    };
  const diagnosis = await diagnose(answer.failure, choice, endpoint.value, access, signal);
  signal.throwIfAborted();
  // Whoever reads this is in Settings already.
  return { ok: false, ...diagnosis, message: diagnosis.message.replace(' in Settings.', '.') };
}
