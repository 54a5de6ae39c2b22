import { discardRest } from './body.ts';
import { CALL_COST, priceOf, reserve, type Spender } from './budget.ts';
import { allowedChat } from './chat-request.ts';
import { configFrom } from './config.ts';
import { readFeedback } from './feedback.ts';
import { memoryStore } from './memory-store.ts';
import type { GatewayOptions } from './options.ts';
import { checkPass, termsOf } from './pass.ts';
import { countRequest } from './rate-limit.ts';
import { Refusal } from './refusal.ts';
import { allowedResponse } from './responses-request.ts';
import { forward, type Relay } from './upstream.ts';

export type { BudgetStore, FeedbackEntry, GatewayOptions, RateStore } from './options.ts';

/** Long enough to start one call. It does not limit the call's length. */
const SECRET_SECONDS = 60;
const MODEL_ROUTES = { '/chat/completions': allowedChat, '/responses': allowedResponse };
const VOICE_ROUTE = '/realtime/client_secrets';

/** An OpenAI-compatible endpoint that holds the key for a site's visitors. It answers below any path. */
export function createGateway(options: GatewayOptions): (request: Request) => Promise<Response> {
  const config = configFrom(options);
  const { origins, models, voiceModel } = config;
  const rates = options.rateLimit?.store ?? memoryStore();
  const spending = options.budget?.store ?? memoryStore();
  const log = (refusal: Refusal): void => (options.log ?? console.warn)(refusal.toLogLine());

  async function admit(request: Request): Promise<Spender> {
    const { pass, holder } = await checkPass(request, config);
    // The holder chooses their own name, which must not be able to match one that the site vouches for.
    const visitor = (await options.visitor?.(request)) || (holder && `holder ${holder}`);
    await countRequest(rates, visitor ?? '', config.rateLimit);
    return { visitor, pass };
  }

  function relay({ signal }: Request, path: string, json: string, used: Relay['used']): Promise<Response> {
    const refuse: Relay['refuse'] = (refusal) => {
      log(refusal);
      return refusal.toBody(termsOf(config));
    };
    // A store that fails this late must not cost the visitor an answer that is paid for.
    return forward(
      { path, json, signal, refuse, used: (usage) => used(usage).catch((error) => log(failed(error))) },
      config,
    );
  }

  async function answer(request: Request): Promise<Response> {
    const { method, headers } = request;
    const { pathname } = new URL(request.url);
    const is = (verb: string, path: string): boolean => method === verb && pathname.endsWith(path);
    const origin = headers.get('origin');
    // Browsers leave the header out only for a GET to the page's own origin.
    if (origin === null ? method !== 'GET' : !origins.includes(origin)) {
      throw new Refusal(403, 'origin_not_allowed', 'This page’s origin is not on the gateway’s list.', {
        forOwner: origin
          ? `The origin "${origin.slice(0, 200)}" is not on the list.`
          : 'The request names no origin.',
      });
    }
    if (method === 'OPTIONS') {
      const asked = headers.get('access-control-request-headers') ?? '';
      return new Response(null, {
        status: 204,
        headers: { 'access-control-allow-headers': asked, 'access-control-max-age': '600' },
      });
    }
    if (options.authorize && (await options.authorize(request)) !== true) {
      throw new Refusal(401, 'not_authorized', 'Sign in to this site or reload the page, then retry.', {
        forOwner: '`authorize` did not give true.',
      });
    }

    if (is('GET', '/models')) {
      const data = models.map((id) => ({ id, object: 'model' }));
      return Response.json(
        { object: 'list', data, sidelong: { terms: termsOf(config) } },
        { headers: { 'cache-control': 'no-store' } },
      );
    }
    for (const [path, allowed] of Object.entries(MODEL_ROUTES)) {
      if (!is('POST', path)) continue;
      const spender = await admit(request);
      const { model, json, most } = await allowed(request, config);
      const costOf = await priceOf(model, config);
      const settle = await reserve(spending, costOf(most), spender, config);
      return relay(request, path, json, (usage) => settle(costOf(usage)));
    }
    if (is('POST', '/feedback') && options.feedback) {
      await admit(request);
      await options.feedback(await readFeedback(request));
      return new Response(null, { status: 204 });
    }
    if (is('POST', VOICE_ROUTE) && voiceModel) {
      const settle = await reserve(spending, CALL_COST, await admit(request), config);
      const json = JSON.stringify({
        expires_after: { anchor: 'created_at', seconds: SECRET_SECONDS },
        session: { type: 'realtime', model: voiceModel },
      });
      // A secret comes with no usage, so this hears only of a refusal.
      return relay(request, VOICE_ROUTE, json, () => settle(0));
    }
    throw new Refusal(404, 'unknown_path', 'The gateway has no such path.', {
      failure: 'model_not_found',
      forOwner: `There is no route for ${method} ${pathname}.`,
    });
  }

  return async (request) => {
    const response = await answer(request).catch(async (error: unknown) => {
      const refusal = error instanceof Refusal ? error : failed(error);
      // A visitor who has left was refused nothing.
      if (refusal === error || !request.signal.aborted) log(refusal);
      const refused = refusal.toResponse(termsOf(config));
      if (!(await discardRest(request))) refused.headers.set('connection', 'close');
      return refused;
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

/** A hook or a store failed, and the request stays refused. */
function failed(error: unknown): Refusal {
  const forOwner = (error instanceof Error && error.stack) || String(error);
  return new Refusal(500, 'gateway_failed', 'The site’s gateway failed. Try again later.', {
    failure: 'model_server',
    forOwner,
  });
}
