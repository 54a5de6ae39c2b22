import type { Feature } from './adapters/adapter.ts';
import type { CatalogModel } from './catalog/catalog-model.ts';
import type { ModelAccess, ModelChoice } from './choice.ts';
import { type Endpoint, modelsUrl } from './endpoint.ts';
import type { ModelInfo } from './model.ts';

/** What is known of one model on one server. Refusals add to it. */
export interface Knowledge {
  info: ModelInfo;
  refused: Set<Feature>;
}

const GUESSED_CONTEXT_TOKENS = 32_768;
const PROBE_MS = 1500;
/** A local server may be restarted with another model or size. */
const LIFETIME_MS = 10 * 60_000;

const cache = new Map<string, { knowledge: Promise<Knowledge>; expires: number }>();

const cacheKey = (choice: ModelChoice, endpoint: Endpoint): string =>
  JSON.stringify([choice.provider, endpoint.baseUrl, choice.id, choice.contextTokens, choice.thinking]);

async function lookUp(
  choice: ModelChoice,
  endpoint: Endpoint,
  access: ModelAccess,
): Promise<CatalogModel | undefined> {
  if (access.catalog || endpoint.provider.kind === 'keyed') {
    const source = access.catalog ?? (await import('./catalog/shipped.ts')).shippedCatalog;
    const listed = (await source(endpoint.provider.id)).find((model) => model.id === choice.id);
    if (listed) return listed;
  }
  const signal = AbortSignal.timeout(PROBE_MS);
  const response = await endpoint.fetch(modelsUrl(endpoint), { signal });
  if (!response.ok) return undefined;
  const list: unknown = await response.json();
  return (await import('./catalog/describe-model.ts')).describeModel(list, choice.id, endpoint, signal);
}

/** Never rejects: a server that tells nothing about its model gets a guess. */
export function recall(choice: ModelChoice, endpoint: Endpoint, access: ModelAccess): Promise<Knowledge> {
  const key = cacheKey(choice, endpoint);
  const cached = cache.get(key);
  if (cached && cached.expires > Date.now()) return cached.knowledge;
  const knowledge = lookUp(choice, endpoint, access)
    .catch(() => undefined)
    .then((facts) => ({
      info: {
        ...facts,
        provider: choice.provider,
        id: choice.id,
        name: facts?.name ?? choice.id,
        contextTokens: choice.contextTokens ?? facts?.contextTokens ?? GUESSED_CONTEXT_TOKENS,
      },
      refused: new Set<Feature>(),
    }));
  cache.set(key, { knowledge, expires: Date.now() + LIFETIME_MS });
  return knowledge;
}

export function forget(choice: ModelChoice, endpoint: Endpoint): void {
  cache.delete(cacheKey(choice, endpoint));
}
