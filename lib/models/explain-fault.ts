import { isOnThisComputer, localNetworkDenial } from '../base/local-network.ts';
import type { Endpoint } from './endpoint.ts';
import type { Fault } from './fault.ts';
import { ModelError } from './model.ts';

async function whyUnreachable({ name, baseUrl, provider }: Endpoint): Promise<ModelError> {
  const url = new URL(baseUrl);
  const denial = await localNetworkDenial(url);
  if (denial) return new ModelError('model_blocked', denial);
  const offline = globalThis.navigator?.onLine === false && !isOnThisComputer(url);
  const own = provider.kind === 'local' || provider.kind === 'custom';
  return new ModelError(
    'model_unreachable',
    own && !offline
      ? `Could not reach the model server at ${baseUrl}. Check that it is running and that the address is right.`
      : `Could not reach ${name}. Check your connection and retry.`,
  );
}

/** Names the cause and what to do about it. */
export async function explainFault(fault: Fault, endpoint: Endpoint, modelId: string): Promise<ModelError> {
  const { name, baseUrl } = endpoint;
  switch (fault.kind) {
    case 'refused':
      // Only this kind loads more code: the others may mean that the network is down.
      return (await import('./refusal.ts')).explainRefusal(fault, endpoint, modelId);
    case 'unreachable':
      return whyUnreachable(endpoint);
    case 'stalled':
      return new ModelError(
        'model_stalled',
        `${name} has sent nothing for minutes. Retry, or choose another model.`,
      );
    case 'cut':
      return new ModelError('model_cut_off', `The connection to ${name} ended early. Retry to ask again.`);
    case 'not-a-model':
      return new ModelError(
        'model_not_found',
        `${baseUrl} answered, but not as a model does. Check the base URL in Settings.`,
      );
  }
}
