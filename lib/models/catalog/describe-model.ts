import { type CatalogModel, withFacts } from '../catalog-model.ts';
import { type Endpoint, looksLikeOllama } from '../endpoint.ts';
import { type ListEntry, parseList, toCatalogModel } from './parse-list.ts';

/** An entry of `/models`, with what a local server tells only through its own API. */
export async function describeEntry(
  entry: ListEntry,
  endpoint: Endpoint,
  signal: AbortSignal,
): Promise<CatalogModel> {
  const model = toCatalogModel(entry);
  const { id, kind } = endpoint.provider;
  const owner = kind === 'local' || kind === 'custom' ? entry.owned_by : undefined;
  const server =
    looksLikeOllama(endpoint) || owner === 'library'
      ? 'ollama'
      : id === 'lmstudio' || owner === 'organization_owner'
        ? 'lmstudio'
        : owner === 'llamacpp'
          ? 'llamacpp'
          : undefined;
  if (!server) return model;
  const { localFacts } = await import('./local-facts.ts');
  return withFacts(model, await localFacts[server](endpoint, model.id, signal));
}

/** What a `/models` answer says about one model. */
export async function describeModel(
  list: unknown,
  id: string,
  endpoint: Endpoint,
  signal: AbortSignal,
): Promise<CatalogModel | undefined> {
  const entries = parseList(list) ?? [];
  const entry =
    entries.find((other) => [id, `${id}:latest`, `models/${id}`].includes(other.id)) ??
    // llama-server answers with the one model that it has, whatever the request calls it.
    (entries.length === 1 && entries[0]?.owned_by === 'llamacpp' ? entries[0] : undefined);
  return entry && describeEntry(entry, endpoint, signal);
}
