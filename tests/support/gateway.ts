import { onTestFinished } from 'vitest';
import { createGateway } from '../../cli/gateway/index.ts';
import { serveGateway } from '../../cli/gateway/serve.ts';
import { forget } from '../../lib/models/connect/knowledge.ts';
import { openModel } from '../../lib/models/connect/open-model.ts';
import { resolveEndpoint } from '../../lib/models/endpoint.ts';
import { makePass } from '../../lib/models/gateway-pass.ts';
import { serve } from '../servers/model-client.ts';

export const SITE = 'https://shop.example';
export const KEY = 'sk-site-secret';
export const QUESTION = { model: 'small', stream: true, messages: [{ role: 'user', content: 'Hello' }] };
const BASE_URL = 'https://api.shop.example/llm/v1';

/** The handler before a model server. It asks for no pass, unless `options` say so. */
export async function startHandler(options = {}, modelOptions = {}) {
  const model = await serve({ key: KEY, ...modelOptions });
  const log: string[] = [];
  const gateway = createGateway({
    key: KEY,
    upstream: model.baseUrl,
    origins: [SITE],
    models: ['small'],
    proofOfWork: 0,
    log: (line) => log.push(line),
    ...options,
  });
  const call = (
    body = QUESTION,
    { path = '/chat/completions', headers = { origin: SITE }, method = 'POST' } = {},
  ) =>
    gateway(
      new Request(BASE_URL + path, {
        method,
        headers,
        duplex: 'half',
        body: body?.constructor === Object ? JSON.stringify(body) : body,
      }),
    );
  /** Every status and body that the widget's client was given. */
  const heard = [];
  async function open(access = {}) {
    const choice = { provider: 'custom', id: 'small', baseUrl: BASE_URL };
    async function fetch(url, init) {
      const request = new Request(url, init);
      request.headers.set('origin', SITE);
      const response = await gateway(request);
      if (init.body) heard.push({ status: response.status, text: response.clone().text() });
      return response;
    }
    forget(choice, resolveEndpoint(choice, {}));
    return openModel(choice, { fetch, ...access });
  }
  const passFor = (visitor) => passFrom(call(null, { path: '/models', method: 'GET' }), visitor);
  return { model, call, log, open, heard, passFor };
}

/** The headers of a visitor who has done the work that a gateway's list of models asks for. */
export async function passFrom(listing: Promise<Response>, visitor = 'ada') {
  const { challenge } = (await (await listing).json()).sidelong.terms;
  return { origin: SITE, 'sidelong-pass': await makePass(visitor, challenge, new AbortController().signal) };
}

/** The command's server, for as long as the test lasts. */
export async function startGateway(options, visitorHeader = undefined) {
  const log: string[] = [];
  const server = await serveGateway(
    { log: (line) => log.push(line), ...options },
    { host: '127.0.0.1', port: 0, visitorHeader },
  );
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const { port } = server.address();
  return { port, origin: `http://127.0.0.1:${port}`, log };
}
