import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ask, chunk, connect, rawError, rawStream } from '../../tests/servers/model-client.ts';
import { resolveEndpoint } from './endpoint.ts';
import { Fault } from './fault.ts';
import { explainRefusal, retryAfterMs } from './refusal.ts';

const said = (message, rest = {}) => ({ error: { message, ...rest } });

async function failure(reply, choice = {}, access = { key: 'sk-secret-123' }) {
  const { server, model } = await connect(choice, {}, access);
  server.reply(reply, reply);
  return { model, error: await ask(model).catch((error) => error) };
}

test.each([
  [
    'llama-server',
    400,
    said('request (10019 tokens) exceeds the available context size (2048 tokens)', { n_ctx: 2048 }),
    2048,
  ],
  ['OpenAI', 400, said('Your input exceeds the context window of this model.'), undefined],
  [
    'OpenAI, per minute',
    429,
    said('Request too large for gpt on tokens per min (TPM): Limit 30000, Requested 51000.'),
    30000,
  ],
  ['Anthropic', 400, said('prompt is too long: 210000 tokens > 200000 maximum'), 200000],
  [
    'Gemini',
    400,
    [said('The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).')],
    1048576,
  ],
  [
    'OpenRouter',
    400,
    said("This endpoint's maximum context length is 8,192 tokens. However, you requested about 9000."),
    8192,
  ],
  ['Groq', 400, said('Please reduce the length of the messages or completion.'), undefined],
  [
    'Groq, per minute',
    413,
    said('Request too large on tokens per minute (TPM): Limit 6000, Requested 9000', {
      code: 'rate_limit_exceeded',
    }),
    6000,
  ],
  [
    'Cerebras',
    400,
    { message: 'Please reduce the length of the messages. Current length is 9000 while limit is 8192' },
    8192,
  ],
  [
    'LM Studio',
    400,
    {
      error:
        'The number of tokens to keep from the initial prompt is greater than the context length (n_keep: 9000 >= n_ctx: 4096).',
    },
    4096,
  ],
  ['a proxy', 413, '<html>Request Entity Too Large</html>', undefined],
])('an overflow from %s is recognized, with its limit', async (_, status, body, limit) => {
  const { error, model } = await failure(rawError(status, body));
  expect([error.code, error.contextTokens]).toEqual(['model_context_overflow', limit]);
  if (limit) expect(model.info.contextTokens).toBe(limit);
});

test.each([
  ['model_auth', 400, [said('API key not valid. Please pass a valid API key.')], 'rejected the API key'],
  [
    'model_auth',
    403,
    said('The free tier is not for this client.', { type: 'FreeTierError' }),
    'not for this client',
  ],
  [
    'model_quota',
    429,
    said('You exceeded your current quota.', { code: 'insufficient_quota' }),
    'out of credit',
  ],
  ['model_quota', 400, said('Your credit balance is too low.'), 'out of credit'],
  ['model_quota', 402, said('Payment required'), 'out of credit'],
  ['model_not_found', 404, { error: "model 'x' not found" }, 'has no model'],
  ['model_not_found', 400, said('The model `x` has been decommissioned.'), 'has no model'],
  ['model_not_found', 404, '404 page not found', 'Check the base URL'],
  [
    'model_no_tools',
    400,
    said('registry.ollama.ai/library/gemma does not support tools'),
    'cannot use tools',
  ],
  ['model_no_tools', 404, said('No endpoints found that support tool use.'), 'cannot use tools'],
  ['model_no_tools', 500, said('tools param requires --jinja flag'), '--jinja'],
  [
    'model_no_tools',
    400,
    { message: '"auto" tool choice requires --enable-auto-tool-choice' },
    'cannot use tools',
  ],
  [
    'model_server',
    400,
    said('Failed to call a function.', { code: 'tool_use_failed' }),
    'Failed to call a function',
  ],
  ['model_server', 502, '<html>Bad gateway</html>', '(HTTP 502)'],
  ['model_refused', 422, { detail: 'Something odd.' }, 'HTTP 422: Something odd.'],
])('%s from a %i', async (code, status, body, words) => {
  const { error } = await failure(rawError(status, body));
  expect(error).toMatchObject({ code, message: expect.stringContaining(words) });
});

test("Ollama's bare 403 is explained with the setting", async () => {
  const { error } = await failure(rawError(403, ''), { provider: 'ollama' });
  expect(error.message).toContain('OLLAMA_ORIGINS=chrome-extension://*');
});

test('a missing key is not called a wrong one', async () => {
  expect((await failure(rawError(401, said('No.')), {}, {})).error.message).toContain('needs an API key');
});

test.each([
  ['custom', 'model_rate_limit', [chunk({ content: 'Ha' }), said('Upstream is busy', { code: 429 })]],
  ['custom', 'model_server', [chunk({ content: 'Ha' }), chunk({}, 'error')]],
  ['custom', 'model_refused', [chunk({ content: 'Ha' }, 'content_filter')]],
  [
    'openai',
    'model_context_overflow',
    [{ type: 'response.failed', response: said('Too much.', { code: 'context_length_exceeded' }) }],
  ],
  ['openai', 'model_server', [{ type: 'error', code: 'server_error', message: 'Oops' }]],
  ['anthropic', 'model_server', [{ type: 'error', ...said('Overloaded', { type: 'overloaded_error' }) }]],
  ['anthropic', 'model_refused', [{ type: 'message_delta', delta: { stop_reason: 'refusal' } }]],
])('an error inside a 200 stream from %s is %s', async (provider, code, events) => {
  expect((await failure(rawStream(...events), { provider })).error.code).toBe(code);
});

test.each([400, 403, 404, 429, 500])('credentials that a %i echoes are blanked', async (status) => {
  const echo = said(`${'x'.repeat(265)} Bearer sk-secret-123 and team-token-9`);
  const { error } = await failure(
    rawError(status, echo, { 'retry-after': '600' }),
    {},
    { key: ' sk-secret-123\n', headers: { 'x-token': 'team-token-9' } },
  );
  expect(error.message).toContain('Bearer … and …');
  expect(error.cause).toBeUndefined();
});

test.each([300, 301])('of a message of %i characters, 300 are quoted', async (length) => {
  const { error } = await failure(rawError(400, said('x'.repeat(length))));
  expect(error.message).toContain(`(HTTP 400: ${'x'.repeat(300)})`);
});

test('any refusal gets a short explanation that holds no key, and a wait that is a time', () => {
  const key = 'sk-secret-123';
  const endpoint = resolveEndpoint({ provider: 'openai' }, { key });
  const text = fc.string({
    unit: fc.constantFrom(key, 'x'.repeat(97), ' ', '<', 'context length', 'limit 0', '"'),
  });
  const { body } = fc.letrec((tie) => ({
    body: fc.oneof(
      { maxDepth: 5 },
      text,
      fc.jsonValue({ maxDepth: 1 }),
      fc.array(tie('body'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom('error', 'message', 'detail', 'code'), tie('body')),
    ),
  }));
  const status = fc.constantFrom(undefined, 400, 401, 403, 404, 413, 429, 500);
  const wait = fc.string({ unit: fc.constantFrom('1', '.', '-', ' ', 'e', 'Dec') });
  fc.assert(
    fc.property(status, body, wait, (status, body, wait) => {
      const fault = new Fault('refused', { status, body, headers: new Headers({ 'retry-after': wait }) });
      const { message } = explainRefusal(fault, endpoint, 'm');
      expect(message).not.toMatch(/sk-|NaN|undefined/);
      expect(message.length).toBeLessThan(500);
      expect(retryAfterMs(fault) ?? 0).toBeGreaterThanOrEqual(0);
    }),
    { seed: 5, numRuns: 300 },
  );
});

test('a limit in bytes is not taken for the context size', async () => {
  const { server, model } = await connect({ contextTokens: 8000 });
  server.reply({ status: 413, text: 'The request is larger than this site’s limit of 2000000 bytes.' });
  await expect(ask(model)).rejects.toMatchObject({ contextTokens: undefined });
  expect(model.info.contextTokens).toBeLessThanOrEqual(8000);
});
