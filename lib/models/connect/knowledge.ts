import { attempt } from '../../base/failure.ts';
import type { ModelChoice } from '../../store/model-choice.ts';
import type { ModelAbility } from '../adapters/adapter.ts';
import type { CatalogModel } from '../catalog-model.ts';
import { type Endpoint, modelsUrl } from '../endpoint.ts';
import { type GatewayNote, gatewayNote } from '../gateway-terms.ts';
import type { ModelAccess, ModelInfo } from '../model.ts';

/** What is known of one model on one server. Refusals add to it. */
export interface Knowledge {
  info: ModelInfo;
  refused: Set<ModelAbility>;
  /** The server has been heard from. Until then it may be down, and a guess must not outlast its start. */
  heard: boolean;
  /** The latest word of Sidelong's gateway, if the server is one. */
  gateway?: GatewayNote;
}

const GUESSED_CONTEXT_TOKENS = 32_768;
/** Ollama allocates whatever it is asked for. */
const GUESSED_LOCAL_TOKENS = 16_384;
const BYTES_PER_TOKEN = 4;
const PROBE_MS = 1500;
/** A local server may be restarted with another model or size. */
const LIFETIME_MS = 10 * 60_000;
const UNHEARD_LIFETIME_MS = 5000;

const cache = new Map<string, { knowledge: Promise<Knowledge>; since: number }>();

const cacheKey = (choice: ModelChoice, endpoint: Endpoint): string =>
  JSON.stringify([choice.provider, endpoint.baseUrl, choice.id, choice.contextTokens, choice.thinking]);

async function lookUp(
  choice: ModelChoice,
  endpoint: Endpoint,
  access: ModelAccess,
): Promise<{ facts?: CatalogModel; list?: unknown }> {
  if (access.catalog || endpoint.provider.catalog) {
    const source = access.catalog ?? (await import('../catalog/shipped.ts')).shippedCatalog;
    const listed = (await source(endpoint.provider.id)).find((model) => model.id === choice.id);
    if (listed) return { facts: listed };
  }
  const signal = AbortSignal.timeout(PROBE_MS);
  const response = await endpoint.fetch(modelsUrl(endpoint), { signal });
  if (!response.ok) return {};
  const list: unknown = await response.json();
  // A gateway lists only names.
  if (gatewayNote(list)) return { list };
  const { describeModel } = await import('../catalog/describe-model.ts');
  return { facts: await describeModel(list, choice.id, endpoint, signal), list };
}

/** Takes in the terms that a gateway gave with an answer. Text and images share its limit on size. */
export function learnTerms(knowledge: Knowledge, body: unknown): GatewayNote | undefined {
  const note = gatewayNote(body);
  if (!note) return undefined;
  const { info } = knowledge;
  const bytes = note.terms.maxBodyBytes;
  info.contextTokens = Math.min(info.contextTokens, Math.ceil(bytes / BYTES_PER_TOKEN));
  info.maxImageBytes = bytes - Math.min(bytes / 2, info.contextTokens * BYTES_PER_TOKEN);
  knowledge.gateway = note;
  return note;
}

async function discover(choice: ModelChoice, endpoint: Endpoint, access: ModelAccess): Promise<Knowledge> {
  const found = await attempt(() => lookUp(choice, endpoint, access));
  const { facts, list } = found.ok ? found.value : {};
  const guess = endpoint.provider.kind === 'local' ? GUESSED_LOCAL_TOKENS : GUESSED_CONTEXT_TOKENS;
  const contextTokens = choice.contextTokens ?? facts?.contextTokens ?? guess;
  const info = {
    ...facts,
    provider: choice.provider,
    id: choice.id,
    name: facts?.name ?? choice.id,
    contextTokens,
  };
  const knowledge: Knowledge = { info, refused: new Set(), heard: found.ok };
  learnTerms(knowledge, list);
  return knowledge;
}

/** Never rejects: a server that tells nothing about its model gets a guess. */
export async function recall(
  choice: ModelChoice,
  endpoint: Endpoint,
  access: ModelAccess,
): Promise<Knowledge> {
  const key = cacheKey(choice, endpoint);
  const cached = cache.get(key);
  if (cached) {
    const known = await cached.knowledge;
    if (Date.now() - cached.since < (known.heard ? LIFETIME_MS : UNHEARD_LIFETIME_MS)) return known;
  }
  const knowledge = discover(choice, endpoint, access);
  cache.set(key, { knowledge, since: Date.now() });
  return knowledge;
}

export function forget(choice: ModelChoice, endpoint: Endpoint): void {
  cache.delete(cacheKey(choice, endpoint));
}
