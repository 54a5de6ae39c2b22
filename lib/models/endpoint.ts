import { httpUrl } from '../base/url.ts';
import type { ModelChoice } from '../store/model-choice.ts';
import { type ModelAccess, ModelError } from './model.ts';
import { findProvider, type Provider, providers, type Wire } from './providers.ts';

/** A provider's server, with everything needed to call it. */
export interface Endpoint {
  provider: Provider;
  wire: Wire;
  /** What messages call it: the provider's name, or a custom endpoint's host. */
  name: string;
  /** Absolute, with no trailing slash and no query. */
  baseUrl: string;
  hasKey: boolean;
  /** Sends the credentials, and only the headers that a strict CORS policy allows. */
  fetch(url: string, init?: RequestInit, moreHeaders?: Record<string, string>): Promise<Response>;
  /** Blanks the credentials in text that the server wrote. */
  redact(text: string): string;
}

export type EndpointChoice = Pick<ModelChoice, 'provider' | 'baseUrl' | 'workspace'> & { id?: string };

/** A key as people paste it: wrapped over lines, in quotes, or with the scheme still in front. */
export function cleanKey(key: string): string {
  return key.replace(/^\s*["']?(Bearer\s)?|["']\s*$|[\s\u200b-\u200d]/gi, '');
}

function credentials(wire: Wire, key: string | undefined): Record<string, string> {
  if (wire !== 'messages') return key ? { authorization: `Bearer ${key}` } : {};
  return {
    ...(key && { 'x-api-key': key }),
    'anthropic-version': '2023-06-01',
    'anthropic-dangerous-direct-browser-access': 'true',
  };
}

/** Where a choice sends page text and its key, if its address is valid. */
export function destinationOf({ provider, baseUrl }: EndpointChoice): URL | undefined {
  const address = baseUrl?.trim() || findProvider(provider)?.baseUrl || '';
  // Only a path is relative. Otherwise "localhost/v1" would quietly become a path on this site.
  return httpUrl(address, /^\.{0,2}\//.test(address) ? globalThis.location?.href : undefined);
}

export function modelsUrl({ baseUrl, provider }: Endpoint): string {
  return new URL(provider.modelsPath ?? 'models', `${baseUrl}/`).href;
}

/** Where a local server keeps its own API, beside `/v1`. */
export function serverRoot(endpoint: Endpoint): string {
  return endpoint.baseUrl.replace(/\/v1$/, '');
}

export function looksLikeOllama({ wire, baseUrl }: Endpoint): boolean {
  return wire === 'ollama' || new URL(baseUrl).port === '11434';
}

export function resolveEndpoint(choice: EndpointChoice, access: ModelAccess): Endpoint {
  const chosen = findProvider(choice.provider);
  if (!chosen) {
    throw new ModelError(
      'model_not_found',
      `There is no provider “${choice.provider}”. Choose one in Settings.`,
    );
  }
  const url = destinationOf(choice);
  if (!url || url.username || url.password) {
    throw new ModelError(
      'model_unreachable',
      'The base URL is not valid. Enter one such as http://localhost:8080/v1, with no password in it.',
    );
  }
  const baseUrl = url.origin + url.pathname.replace(/(\/chat\/completions)?\/*$/, '');
  // A hosted provider has its quirks even when it was entered as a custom endpoint.
  const known = providers.find((row) => row.kind !== 'local' && row.baseUrl === baseUrl);
  const provider = (chosen.kind === 'custom' && known) || chosen;
  const wire =
    provider.wireByModel?.find(([ids]) => ids.test(choice.id ?? ''))?.[1] ?? provider.wire ?? 'chat';

  const key = cleanKey(access.key ?? '');
  if (/[^!-~]/.test(key)) {
    throw new ModelError('model_auth', 'The API key has characters that no key has. Copy it again in full.');
  }
  const workspace = encodeURIComponent(choice.workspace?.trim() ?? '');
  const secrets = [key, ...Object.values(access.headers ?? {}).map(cleanKey), ...url.searchParams.values()];

  return {
    provider,
    wire,
    name: provider.kind === 'custom' ? url.host : provider.name,
    baseUrl,
    hasKey: key !== '',
    fetch(target, init, moreHeaders): Promise<Response> {
      const headers = new Headers({ ...credentials(wire, key), ...moreHeaders });
      if (workspace && provider.workspaceHeader) headers.set(provider.workspaceHeader, workspace);
      if (init?.body) headers.set('content-type', 'application/json');
      for (const [name, value] of Object.entries(access.headers ?? {})) headers.set(name, value);
      // On a redirect to another host, browsers drop `authorization` but would pass on any other secret.
      const redirect = wire === 'messages' || access.headers ? 'error' : 'follow';
      return (access.fetch ?? fetch)(target + url.search, { ...init, headers, redirect });
    },
    // A placeholder such as "x" is no secret, and blanking it would garble the text.
    redact: (text) =>
      secrets.reduce((rest, secret) => (secret.length > 3 ? rest.replaceAll(secret, '…') : rest), text),
  };
}
