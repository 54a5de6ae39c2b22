import type { Config } from './config.ts';
import { Refusal } from './refusal.ts';

/** The provider's other headers name the site's account and its limits. */
const PASSED_HEADERS = ['content-type', 'retry-after'];

/** Posts to the provider and streams its answer through. A visitor who leaves cancels the request. */
export async function forward(
  { upstream, key }: Config,
  path: string,
  body: object,
  signal: AbortSignal,
): Promise<Response> {
  // A query, such as Azure's `api-version`, stays at the end.
  const url = new URL(upstream);
  url.pathname = url.pathname.replace(/\/*$/, path);
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
    body: JSON.stringify(body),
    redirect: 'manual',
    signal,
  }).catch(() => {
    throw new Refusal(502, 'upstream_unreachable', 'The site’s gateway cannot reach its model provider.');
  });

  const { status } = response;
  // These quote a part of the key, or point elsewhere, and neither is the visitor's to mend.
  if (status === 401 || status === 403 || (status >= 300 && status < 400)) {
    await response.body?.cancel();
    throw new Refusal(
      500,
      'upstream_refused',
      `The provider answered the site’s gateway with ${status}. The site’s owner should check its key and URL.`,
    );
  }

  // The second header keeps nginx from holding the stream back.
  const headers = new Headers({ 'cache-control': 'no-store', 'x-accel-buffering': 'no' });
  for (const name of PASSED_HEADERS) {
    const value = response.headers.get(name);
    if (value) headers.set(name, value);
  }
  if (response.ok) return new Response(response.body, { status, headers });
  const text = await response.text();
  return new Response(key ? text.replaceAll(key, '[key]') : text, { status, headers });
}
