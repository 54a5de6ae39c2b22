import { parseJson } from '../../base/json.ts';
import type { CatalogModel } from '../catalog-model.ts';
import { type Endpoint, type EndpointChoice, modelsUrl, resolveEndpoint } from '../endpoint.ts';
import { explainFault } from '../explain-fault.ts';
import { Fault } from '../fault.ts';
import type { ModelAccess } from '../model.ts';
import type { Provider } from '../providers.ts';
import { describeEntry } from './describe-model.ts';
import { type ListEntry, parseList } from './parse-list.ts';

const TIMEOUT_MS = 10_000;

const NOT_FOR_CHAT =
  /embed|rerank|whisper|transcribe|\btts\b|realtime|moderation|dall-e|\b(sora|veo|imagen|bge|aqa|audio|image|davinci|babbage)\b|stable-diffusion|[:-]batch$|^deep-research/i;

/** Whether a model belongs in the picker, going by its id. */
export function isOffered({ withheld }: Provider, id: string): boolean {
  return !NOT_FOR_CHAT.test(id) && !withheld?.test(id);
}

function isUsable(entry: ListEntry, { provider, hasKey }: Endpoint): boolean {
  if (
    !isOffered(provider, entry.id) ||
    /embed|image|video|audio|rerank/.test(entry.model_type ?? entry.type ?? '')
  )
    return false;
  if (Date.parse(entry.shutdown_date ?? '') < Date.now()) return false;
  if (provider.kind !== 'free' || hasKey) return true;
  return entry.isFree ?? (entry.tier === undefined || entry.tier === 'turbo');
}

async function fetchEntries(endpoint: Endpoint, signal: AbortSignal): Promise<ListEntry[]> {
  const response = await endpoint.fetch(modelsUrl(endpoint), { signal });
  const text = await response.text();
  const body = parseJson(text) ?? (text || undefined);
  if (!response.ok) throw new Fault('refused', { status: response.status, body, headers: response.headers });
  // Ollama with no models yet says `data: null`.
  const entries = Object(body).object === 'list' ? (parseList(body) ?? []) : parseList(body);
  if (!entries) throw new Fault('not-a-model');
  return entries;
}

/** The chat models that the provider offers this user now. It throws a `ModelError`, or the signal's reason. */
export async function listLiveModels(
  choice: EndpointChoice,
  access: ModelAccess,
  signal: AbortSignal,
): Promise<CatalogModel[]> {
  const endpoint = resolveEndpoint({ ...choice, id: undefined }, access);
  const limited = AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]);
  try {
    const entries = (await fetchEntries(endpoint, limited)).filter((entry) => isUsable(entry, endpoint));
    const models = await Promise.all(entries.map((entry) => describeEntry(entry, endpoint, limited)));
    const anonymous = endpoint.provider.kind === 'free' && !endpoint.hasKey;
    const priced = anonymous ? models.map((model) => ({ ...model, price: { input: 0, output: 0 } })) : models;
    return [...new Map(priced.map((model) => [model.id, model])).values()];
  } catch (error) {
    signal.throwIfAborted();
    throw await explainFault(error instanceof Fault ? error : new Fault('unreachable'), endpoint, '');
  }
}
