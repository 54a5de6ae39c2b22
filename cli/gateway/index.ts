import { allowedCompletion } from './completion.ts';
import { configFrom } from './config.ts';
import type { GatewayOptions } from './options.ts';
import { countRequest, memoryRateStore } from './rate-limit.ts';
import { Refusal } from './refusal.ts';
import { forward } from './upstream.ts';

export type { GatewayOptions, RateStore } from './options.ts';

/** Long enough to start one call. It does not limit the call's length. */
const SECRET_SECONDS = 60;

/** An OpenAI-compatible endpoint that holds the key for a site's visitors. It answers below any path. */
export function createGateway(options: GatewayOptions): (request: Request) => Promise<Response> {
  const config = configFrom(options);
  const { origins, models, voiceModel } = config;
  const store = options.rateLimit?.store ?? memoryRateStore();

  async function relay(request: Request, path: string, body: () => Promise<object>): Promise<Response> {
    await countRequest(store, (await options.visitor?.(request)) ?? '', config.rateLimit);
    return forward(config, path, await body(), request.signal);
  }

  async function answer(request: Request): Promise<Response> {
    const { method, headers } = request;
    const is = (verb: string, path: string): boolean =>
      method === verb && new URL(request.url).pathname.endsWith(path);
    const origin = headers.get('origin');
    // Browsers leave the header out only for a GET to the page's own origin.
    if (origin === null ? method !== 'GET' : !origins.includes(origin)) {
      throw new Refusal(403, 'origin_not_allowed', 'This page’s origin is not on the gateway’s list.');
    }
    if (method === 'OPTIONS') {
      const asked = headers.get('access-control-request-headers') ?? '';
      return new Response(null, {
        status: 204,
        headers: { 'access-control-allow-headers': asked, 'access-control-max-age': '600' },
      });
    }
    if (options.authorize && (await options.authorize(request)) !== true) {
      throw new Refusal(401, 'not_authorized', 'This site did not authorize the request.');
    }

    if (is('GET', '/models'))
      return Response.json({ object: 'list', data: models.map((id) => ({ id, object: 'model' })) });
    if (is('POST', '/chat/completions')) {
      return relay(request, '/chat/completions', () => allowedCompletion(request, config));
    }
    if (is('POST', '/realtime/client_secrets') && voiceModel) {
      return relay(request, '/realtime/client_secrets', async () => ({
        expires_after: { anchor: 'created_at', seconds: SECRET_SECONDS },
        session: { type: 'realtime', model: voiceModel },
      }));
    }
    throw new Refusal(404, 'unknown_path', 'The gateway has no such path.');
  }

  return async (request) => {
    const response = await answer(request).catch((error: unknown) => {
      if (error instanceof Refusal) return error.toResponse();
      // A hook or a store failed. That is for the site's log, and the request stays refused.
      if (!request.signal.aborted) console.error('Sidelong gateway:', error);
      return new Refusal(500, 'gateway_failed', 'The site’s gateway failed.').toResponse();
    });
    const origin = request.headers.get('origin');
    response.headers.set('vary', 'origin');
    if (origin && origins.includes(origin)) {
      response.headers.set('access-control-allow-origin', origin);
      response.headers.set('access-control-allow-credentials', 'true');
      response.headers.set('access-control-expose-headers', 'retry-after');
    }
    return response;
  };
}
