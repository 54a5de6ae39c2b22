import { onTestFinished } from 'vitest';
import { forget } from '../../lib/models/connect/knowledge.ts';
import { openModel } from '../../lib/models/connect/open-model.ts';
import { resolveEndpoint } from '../../lib/models/endpoint.ts';
import { sse } from './model-protocol.ts';
import { type ModelServerOptions, startModelServer } from './model-server.ts';

export const weatherTool = {
  name: 'get_weather',
  description: 'The weather in a city.',
  parameters: { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] },
};

export async function collect(stream) {
  const events = [];
  for await (const event of stream) events.push(event);
  const joined = (type) => events.flatMap((event) => (event.type === type ? event.text : [])).join('');
  return { events, text: joined('text'), reasoning: joined('reasoning'), finish: events.at(-1) };
}

export function ask(model, request = {}, signal = new AbortController().signal) {
  return collect(
    model.stream(
      { system: 'Be brief.', messages: [{ role: 'user', text: 'Hi' }], tools: [], ...request },
      signal,
    ),
  );
}

/** A server that lasts as long as the test. */
export async function serve(options: ModelServerOptions = {}) {
  const server = await startModelServer(options);
  onTestFinished(server.close);
  return server;
}

/** A server, and a model opened on it. */
export async function connect(choice = {}, options: ModelServerOptions = {}, access = { key: options.key }) {
  const server = await serve(options);
  const chosen = { provider: 'custom', id: 'test-model', baseUrl: server.baseUrl, ...choice };
  // An earlier test's server may have had this port.
  forget(chosen, resolveEndpoint(chosen, access));
  const open = () => openModel(chosen, access);
  return { server, open, model: await open() };
}

/** A Chat Completions chunk. */
export const chunk = (delta, finish_reason = null, rest = {}) => ({
  choices: [{ index: 0, delta, finish_reason }],
  ...rest,
});

/** A reply made of exactly these events. */
export const rawStream = (...events) => ({
  raw: events.map((event) => (typeof event === 'string' ? event : sse(event))).join(''),
});

/** A failure with exactly this body. */
export const rawError = (status, body, headers = {}) => ({
  status,
  raw: typeof body === 'string' ? body : JSON.stringify(body),
  headers: { 'content-type': 'application/json', ...headers },
});

/** The history after a step that called tools, each of which has answered. */
export const afterCalls = ({ text, finish }) => [
  { role: 'user', text: 'Hi' },
  { role: 'assistant', text, toolCalls: finish.toolCalls, replay: finish.replay },
  ...finish.toolCalls.map(({ id, name }) => ({ role: 'tool', callId: id, name, text: 'Sunny.' })),
];
