import { once } from 'node:events';
import { request } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openModel } from '../../lib/models/connect/open-model.ts';
import { afterCalls, ask, serve, weatherTool } from '../servers/model-client.ts';
import { SCRIPTED } from '../servers/scripted-gguf.ts';
import { gate } from '../support/chat.ts';
import { passFrom, QUESTION, SITE, startGateway } from '../support/gateway.ts';
import { examples } from '../support/manual.ts';
import { startLlamaServer, startNginx } from './programs.ts';

/** The manual's nginx block before the gateway, with the header that the manual's command names. */
async function behindNginx(upstream, options = {}) {
  const [, header] = /--visitor-header (\S+)/.exec(examples('docs/reference/gateway.md', 'sh')[0]);
  const gateway = await startGateway({ upstream, origins: [SITE], models: ['small'], ...options }, header);
  const nginx = await startNginx(
    examples('docs/reference/gateway.md', 'nginx')[0].replace('8787', gateway.port),
  );
  onTestFinished(nginx.close);
  const baseUrl = `${nginx.origin}/llm/v1`;
  const open = () => openModel({ provider: 'custom', id: 'small', baseUrl }, { headers: { origin: SITE } });
  return { baseUrl, open, log: gateway.log };
}

test('an answer streams through nginx, Stop cancels it, and a body of the gateway’s size passes', async () => {
  const model = await serve();
  const { open, log } = await behindNginx(model.baseUrl);
  const client = await open();
  model.reply({ text: 'Half', hold: gate().hold });
  const images = [`data:image/png;base64,${'A'.repeat(client.info.maxImageBytes)}`];
  const asked = { system: '', tools: [], messages: [{ role: 'user', text: 'Look', images }] };
  for await (const event of client.stream(asked, new AbortController().signal)) {
    expect(event).toEqual({ type: 'text', text: 'Half' });
    break;
  }
  await expect.poll(() => model.aborted).toBe(1);
  expect(log).toEqual([]);
});

test('each address has its own limit, whatever pass and header it brings', async () => {
  const { baseUrl } = await behindNginx((await serve()).baseUrl, {
    proofOfWork: 4,
    rateLimit: { requests: 1 },
  });
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  async function from(localAddress, name, claim) {
    const headers = { ...(await passFrom(fetch(`${baseUrl}/models`), name)), 'x-forwarded-for': claim };
    const sent = request(`${baseUrl}/chat/completions`, {
      method: 'POST',
      localAddress,
      headers,
      agent: false,
    });
    const [response] = await once(sent.end(JSON.stringify(QUESTION)), 'response');
    return response.resume().statusCode;
  }
  expect([
    await from('127.0.0.2', 'ada', '192.0.2.1'),
    await from('127.0.0.2', 'eve', '127.0.0.3'),
    await from('127.0.0.3', 'ben', ''),
  ]).toEqual([200, 429, 200]);
});

test.each(['chat', 'responses'])(
  'llama-server calls a tool through both, in %s, and its overflow is understood',
  async (api) => {
    const llama = await startLlamaServer(4096);
    onTestFinished(llama.close);
    const client = await (await behindNginx(llama.baseUrl, { api })).open();
    const tools = [weatherTool];
    const step = await ask(client, { tools });
    expect((await ask(client, { tools, messages: afterCalls(step) })).text).toBe(SCRIPTED.afterTool);
    await expect(ask(client, { system: 'word '.repeat(1000) })).rejects.toMatchObject({
      code: 'model_context_overflow',
      contextTokens: 4096,
    });
  },
);
