import { attempt } from '../common/failure.ts';
import type { CatalogModel } from './catalog/catalog-model.ts';
import { listLiveModels } from './catalog/live-models.ts';
import type { ModelAccess } from './choice.ts';
import { type EndpointChoice, resolveEndpoint } from './endpoint.ts';
import { providers } from './providers.ts';
import { explainBlock } from './reachability.ts';

export interface LocalServer {
  provider: string;
  models: CatalogModel[];
  /** It is running, but cannot be used until the user does this. */
  problem?: string;
}

const USUAL_PLACES = providers.filter(({ kind }) => kind === 'local').map(({ id }) => ({ provider: id }));

/** The model servers that run on this computer. No key is sent: anything may be listening on those ports. */
export async function findLocalServers(
  { fetch }: Pick<ModelAccess, 'fetch'>,
  signal: AbortSignal,
  places: EndpointChoice[] = USUAL_PLACES,
): Promise<LocalServer[]> {
  const found = await Promise.all(
    places.map(async (place): Promise<LocalServer[]> => {
      const { provider } = place;
      const listed = await attempt(() => listLiveModels(place, { fetch }, signal));
      if (listed.ok) return [{ provider, models: listed.value }];
      // Port 8080 is too common for a blocked answer to mean llama.cpp, which allows every origin anyway.
      if (provider === 'llamacpp') return [];
      const { code, message } = listed.failure;
      const problem =
        code === 'model_unreachable'
          ? await explainBlock(resolveEndpoint(place, {}), { fetch }, signal)
          : code === 'model_auth' && message;
      return problem ? [{ provider, models: [], problem }] : [];
    }),
  );
  signal.throwIfAborted();
  return found.flat();
}
