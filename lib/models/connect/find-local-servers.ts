import { attempt } from '../../base/failure.ts';
import { listLiveModels } from '../catalog/live-models.ts';
import type { CatalogModel } from '../catalog-model.ts';
import { type EndpointChoice, resolveEndpoint } from '../endpoint.ts';
import { providers } from '../providers.ts';
import { explainBlock } from './reachability.ts';

export interface LocalServer {
  provider: string;
  models: CatalogModel[];
  /** It is running, but cannot be used until the user does this. */
  problem?: string;
}

/**
 * The model servers that run on this computer, each at its saved address or else its usual one. No key is sent,
 * since anything may be listening there.
 */
export async function findLocalServers(saved: EndpointChoice[], signal: AbortSignal): Promise<LocalServer[]> {
  const places = providers
    .filter(({ kind }) => kind === 'local')
    .map(({ id }) => saved.find(({ provider }) => provider === id) ?? { provider: id });
  const found = await Promise.all(
    places.map(async (place): Promise<LocalServer[]> => {
      const { provider } = place;
      const listed = await attempt(() => listLiveModels(place, {}, signal));
      if (listed.ok) return [{ provider, models: listed.value }];
      // Port 8080 is too common for a blocked answer to mean llama.cpp, which allows every origin anyway.
      if (provider === 'llamacpp') return [];
      const { code, message } = listed.failure;
      const problem =
        code === 'model_unreachable'
          ? await explainBlock(resolveEndpoint(place, {}), signal)
          : code === 'model_auth' && message;
      return problem ? [{ provider, models: [], problem }] : [];
    }),
  );
  signal.throwIfAborted();
  return found.flat();
}
