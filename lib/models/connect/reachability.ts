import { attempt } from '../../base/failure.ts';
import { isOnThisComputer, localNetworkDenial } from '../../base/local-network.ts';
import { type Endpoint, looksLikeOllama } from '../endpoint.ts';
import { ollamaOriginAdvice } from '../refusal.ts';

const PROBE_MS = 3000;

/**
 * A browser reports a server that is down and one that it may not read in the same way. This says why a
 * server that may well be up cannot be used, or nothing if it really does not answer.
 */
export async function explainBlock(endpoint: Endpoint, signal: AbortSignal): Promise<string | undefined> {
  const page = globalThis.location;
  if (!page?.protocol.startsWith('http')) return undefined;
  const url = new URL(endpoint.baseUrl);
  if (url.origin === page.origin) return undefined;

  const limited = AbortSignal.any([signal, AbortSignal.timeout(PROBE_MS)]);
  const opaque = await attempt(() => fetch(`${url.href}/models`, { mode: 'no-cors', signal: limited }));
  if (!opaque.ok) {
    const denied = await localNetworkDenial(url);
    if (denied) return denied;
    const insecure = page.protocol === 'https:' && url.protocol === 'http:' && !isOnThisComputer(url);
    return insecure ? `A secure page may not call ${url.origin}. Serve the model over https.` : undefined;
  }
  if (looksLikeOllama(endpoint)) return ollamaOriginAdvice();
  const remedy =
    endpoint.provider.id === 'lmstudio'
      ? 'Turn on “Enable CORS” in its server settings, or run lms server start --cors.'
      : `It must allow the origin ${page.origin} and the headers authorization and content-type.`;
  return `${endpoint.name} is running, but does not let this page call it (CORS). ${remedy}`;
}
