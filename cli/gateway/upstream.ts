import { createParser } from 'eventsource-parser';
import { dig, listOf, parseJson } from '../../lib/base/json.ts';
import { Fault } from '../../lib/models/fault.ts';
import type { Usage } from '../../lib/models/model.ts';
import type { Config } from './config.ts';
import { providerRefusal } from './provider-refusal.ts';
import { Refusal } from './refusal.ts';

const NOTHING: Usage = { inputTokens: 0, outputTokens: 0 };
/** The second keeps nginx from holding a stream back. The provider's own headers name the site's account. */
const HEADERS = { 'cache-control': 'no-store', 'x-accel-buffering': 'no' };

export interface Relay {
  path: string;
  json: string;
  signal: AbortSignal;
  /** Hears what the request used, if that becomes known. */
  used(usage: Usage): Promise<void>;
  /** Logs a refusal that comes too late to be the response, and gives the event that tells the visitor. */
  refuse(refusal: Refusal): object;
}

function errorIn(event: unknown): unknown {
  if (dig(event, 'type') === 'error') return event;
  const holders = [event, dig(event, 'response'), ...listOf(dig(event, 'choices'))];
  return holders.map((holder) => dig(holder, 'error')).find(Boolean);
}

function usageIn(event: unknown): Usage | undefined {
  const usage = dig(event, 'usage') ?? dig(event, 'response', 'usage') ?? dig(event, 'x_groq', 'usage');
  const count = (name: string): number => Number(dig(usage, name)) || 0;
  const inputTokens = count('prompt_tokens') || count('input_tokens');
  // Gemini counts thinking only in the total.
  const outputTokens = Math.max(
    count('completion_tokens'),
    count('output_tokens'),
    count('total_tokens') - inputTokens,
  );
  return inputTokens ? { inputTokens, outputTokens } : undefined;
}

/** Passes events on as they come, with an error in the gateway's own words. */
function checkEvents(relay: Relay, { endpoint }: Config): TransformStream<Uint8Array, Uint8Array> {
  const decoder = new TextDecoder();
  const encoder = new TextEncoder();
  let text = '';
  let usage: Usage | undefined;
  let ended = false;
  const parser = createParser({
    // These keep a proxy from giving up on a slow model.
    onComment: () => {
      text += ':\n\n';
    },
    onEvent: ({ event: name, data }) => {
      const event = data === '[DONE]' ? {} : (parseJson(data) ?? { error: data });
      const error = name === 'error' ? event : errorIn(event);
      const refusal = error ? providerRefusal(new Fault('refused', { body: error }), endpoint) : undefined;
      usage = usageIn(event) ?? usage;
      ended ||= data === '[DONE]' || Boolean(dig(event, 'response', 'usage'));
      if (name && !refusal) text += `event: ${name}\n`;
      text += `data: ${refusal ? JSON.stringify(relay.refuse(refusal)) : data.replaceAll('\n', '')}\n\n`;
    },
  });
  async function pass(more: string, controller: TransformStreamDefaultController<Uint8Array>): Promise<void> {
    parser.feed(more);
    // Before the last event, at which a client may hang up.
    if (ended && usage) await relay.used(usage);
    if (text) controller.enqueue(encoder.encode(text));
    text = '';
  }
  return new TransformStream({
    transform: (chunk, controller) => pass(decoder.decode(chunk, { stream: true }), controller),
    flush: (controller) => {
      ended = true;
      return pass('\n\n', controller);
    },
  });
}

/** Posts to the provider and streams its answer through. A visitor who leaves cancels the request. */
export async function forward(relay: Relay, config: Config): Promise<Response> {
  const { path, json, signal } = relay;
  const { upstream, key, endpoint } = config;
  // A query, such as Azure's `api-version`, stays at the end.
  const url = new URL(upstream);
  url.pathname = url.pathname.replace(/\/*$/, path);
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
    body: json,
    redirect: 'manual',
    signal,
  }).catch(async (error: unknown) => {
    // The provider may bill a request that a visitor has left.
    signal.throwIfAborted();
    await relay.used(NOTHING);
    throw new Refusal(502, 'upstream_unreachable', 'The site cannot reach its model. Try again.', {
      failure: 'model_server',
      forOwner: `${url.origin} cannot be reached: ${dig(error, 'cause') ?? error}`,
    });
  });

  const { ok, status, headers } = response;
  const events = (body: Response['body']): Response =>
    new Response(body?.pipeThrough(checkEvents(relay, config)), {
      headers: { ...HEADERS, 'content-type': 'text/event-stream' },
    });
  if (ok && !headers.get('content-type')?.includes('json')) return events(response.body);

  const text = await response.text();
  const whole = parseJson(text);
  if (!ok || errorIn(whole)) {
    await relay.used(usageIn(whole) ?? NOTHING);
    const answer = ok ? { body: errorIn(whole) } : { status, headers, body: whole ?? text };
    throw providerRefusal(new Fault('refused', answer), endpoint);
  }
  // Some servers only mislabel their stream.
  if (whole === undefined) return events(new Response(text).body);
  const usage = usageIn(whole);
  if (usage) await relay.used(usage);
  return Response.json(whole, { headers: HEADERS });
}
