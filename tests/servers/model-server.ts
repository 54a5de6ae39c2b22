import { json } from 'node:stream/consumers';
import { listen } from './listen.ts';
import { chatCompletions } from './model-chat.ts';
import { messages } from './model-messages.ts';
import { ollamaChat } from './model-ollama.ts';
import { type Protocol, Refusal, refuse } from './model-protocol.ts';
import { responses } from './model-responses.ts';

export interface ScriptedReply {
  text?: string;
  reasoning?: string;
  /** Arguments are an object, or a string that is sent as it is. */
  toolCalls?: { name: string; arguments: unknown }[];
  /** Fails with this status. `text` is then the error's message. */
  status?: number;
  headers?: Record<string, string>;
  /** Sent as the whole body, in place of anything else. */
  raw?: string;
  /** Ends the stream with no finish. */
  cut?: true;
  /** Finishes as if the output limit was reached. */
  length?: true;
  /** Pauses after `text` until it resolves. `rest` follows. */
  hold?: Promise<unknown>;
  rest?: string;
}

export type Reply = string | ScriptedReply | ((body) => Reply | Promise<Reply>);

export interface ModelServerOptions {
  key?: string;
  /** A longer prompt is refused. A token is four characters. */
  contextTokens?: number;
  /** The entries of `GET /v1/models`. With them, other models are refused; without, that path is a 404. */
  models?: { id: string; [fact: string]: unknown }[];
  /** Further JSON answers, or handlers, by path. */
  routes?: Record<string, unknown>;
  cors?: false;
  /** From `model-services.ts`. */
  service?(body, headers): void;
}

export const DEFAULT_REPLY = 'This is the test model speaking.';

const PROTOCOLS: Record<string, Protocol> = {
  '/v1/chat/completions': chatCompletions,
  '/v1/responses': responses,
  '/v1/messages': messages,
  '/api/chat': ollamaChat,
};

const CORS = {
  'access-control-allow-origin': '*',
  'access-control-allow-headers':
    'authorization, content-type, x-api-key, anthropic-version, anthropic-workspace-id, anthropic-dangerous-direct-browser-access',
  'access-control-expose-headers': 'retry-after',
};

const RETIRED = /^(gpt-5|o3)(-(mini|nano|pro))?$/;
const IMAGE_DATA = /[A-Za-z0-9+/]{2000,}/g;
const countTokens = (value) => Math.ceil(JSON.stringify(value).replace(IMAGE_DATA, '').length / 4);

function sendJson(response, status, body, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

/** A local model that says what a test tells it to, and refuses what real services refuse. */
export async function startModelServer(options: ModelServerOptions = {}) {
  const queue: Reply[] = [];
  const requests = [];
  const traffic = [];
  let aborted = 0;
  let callCount = 0;

  function checkKey(headers) {
    const given = headers['x-api-key'] ?? headers.authorization?.replace('Bearer ', '');
    if (options.key && given !== options.key) refuse(`Incorrect API key provided: ${given}.`, 401);
  }

  async function nextReply(body): Promise<ScriptedReply> {
    let reply = queue.shift() ?? DEFAULT_REPLY;
    while (typeof reply === 'function') reply = await reply(body);
    return typeof reply === 'string' ? { text: reply } : reply;
  }

  async function complete(protocol: Protocol, request, response) {
    const body = await json(request);
    requests.push(body);
    checkKey(request.headers);
    if (options.models && !options.models.some((model) => model.id === body.model)) {
      refuse(`The model '${body.model}' does not exist.`, 404);
    }
    if (RETIRED.test(body.model)) refuse(`The model '${body.model}' does not exist.`, 404);
    if (body.tools?.length > 128) refuse("Invalid 'tools': array too long. Expected at most 128.");
    options.service?.(body, request.headers);
    protocol.check(body, request.headers);
    const input = countTokens(body);
    if (input > (options.contextTokens ?? Infinity)) {
      throw new Refusal(400, protocol.overflow(input, options.contextTokens));
    }

    response.on('close', () => {
      if (!response.writableEnded) aborted++;
    });
    const reply = await nextReply(body);
    if (reply.status && reply.raw === undefined) {
      const error = { message: reply.text ?? `Scripted failure ${reply.status}.` };
      return sendJson(response, reply.status, { error }, reply.headers);
    }
    response.writeHead(reply.status ?? 200, {
      'content-type': protocol.contentType ?? 'text/event-stream',
      ...reply.headers,
    });
    if (reply.raw !== undefined) return response.end(reply.raw);

    const send = (frames) => {
      for (const frame of frames) response.write(frame);
    };
    send(protocol.start());
    if (reply.reasoning) send(protocol.reasoning(reply.reasoning));
    if (reply.text) send(protocol.text(reply.text));
    await reply.hold;
    if (reply.rest) send(protocol.text(reply.rest));
    const calls = (reply.toolCalls ?? []).map((call) => ({
      id: `call_${++callCount}`,
      name: call.name,
      arguments: typeof call.arguments === 'string' ? call.arguments : JSON.stringify(call.arguments ?? {}),
    }));
    const usage = { input, output: countTokens([reply.text, reply.rest, calls]) };
    if (!reply.cut)
      send(
        protocol.finish(
          {
            calls,
            text: (reply.text ?? '') + (reply.rest ?? ''),
            reasoning: reply.reasoning,
            length: reply.length === true,
            usage,
          },
          body,
        ),
      );
    response.end();
  }

  async function route(request, response) {
    const path = request.url.split('?')[0];
    if (request.method === 'OPTIONS') return response.writeHead(204).end();
    traffic.push({ method: request.method, url: request.url, headers: request.headers });
    if (request.method === 'POST' && PROTOCOLS[path]) return complete(PROTOCOLS[path], request, response);
    const answer =
      path === '/v1/models' && options.models ? { data: options.models } : options.routes?.[path];
    if (!answer) refuse('Unknown path.', 404);
    if (typeof answer === 'function') return answer(request, response);
    checkKey(request.headers);
    sendJson(response, 200, answer);
  }

  const server = await listen((request, response) => {
    if (options.cors !== false) response.setHeaders(new Map(Object.entries(CORS)));
    route(request, response).catch((error) => {
      if (response.headersSent) response.destroy();
      else if (error instanceof Refusal) sendJson(response, error.status, error.body);
      else sendJson(response, 500, { error: { message: String(error) } });
    });
  });

  return {
    ...server,
    baseUrl: `${server.origin}/v1`,
    /** The bodies of completion requests, refused ones included. */
    requests,
    /** The method, URL and headers of every request but preflights. */
    traffic,
    /** How many streams the client hung up on. */
    get aborted() {
      return aborted;
    },
    reply(...replies: Reply[]) {
      queue.push(...replies);
    },
    /** Forgets queued replies and past requests, for tests that share a server. */
    reset() {
      queue.length = requests.length = traffic.length = aborted = 0;
    },
  };
}

export type ModelServer = Awaited<ReturnType<typeof startModelServer>>;
