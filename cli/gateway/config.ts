import * as z from 'zod/mini';
import { httpUrl } from '../../lib/base/url.ts';
import { validate } from '../../lib/base/validate.ts';
import { type Endpoint, resolveEndpoint } from '../../lib/models/endpoint.ts';
import { MAX_TRIES } from '../../lib/models/gateway-terms.ts';
import type { GatewayOptions } from './options.ts';

const count = (fallback: number): z.ZodMiniDefault<z.ZodMiniType<number>> =>
  z._default(z.int().check(z.minimum(1)), fallback);

const origin = z
  .string()
  .check(
    z.refine(
      (text) => httpUrl(text)?.origin === text,
      'expected an origin such as https://example.com, with no path',
    ),
  );

const dollars = z.number().check(z.minimum(0));
const hook = z.optional(z.unknown());

// Strict, since a misspelt `authorize` or `rateLimit` would leave the key unguarded without a word.
const configSchema = z.strictObject({
  // Anything else in a key would make `fetch` throw an error that quotes it.
  key: z.optional(
    z.string().check(
      z.trim(),
      z.refine((key) => /^[!-~]*$/.test(key), 'holds a character that no key has'),
    ),
  ),
  upstream: z._default(
    z.string().check(z.refine(httpUrl, 'expected an http(s) URL')),
    'https://api.openai.com/v1',
  ),
  api: z.optional(z.enum(['chat', 'responses'])),
  origins: z.array(origin).check(z.minLength(1)),
  models: z.array(z.string()).check(z.minLength(1)),
  instructions: z.optional(z.string().check(z.trim())),
  voiceModel: z.optional(z.string()),
  maxBodyBytes: count(2_000_000),
  maxOutputTokens: count(4096),
  proofOfWork: z._default(z.int().check(z.minimum(0), z.maximum(MAX_TRIES)), 1024),
  log: hook,
  feedback: hook,
  authorize: hook,
  visitor: hook,
  rateLimit: z.prefault(z.strictObject({ requests: count(30), windowSeconds: count(60), store: hook }), {}),
  budget: z.prefault(
    z.strictObject({
      daily: z._default(dollars, 10),
      perVisitor: z.optional(dollars),
      price: z.optional(z.strictObject({ input: dollars, output: dollars })),
      store: hook,
    }),
    {},
  ),
});

export interface Config extends z.infer<typeof configSchema> {
  api: 'chat' | 'responses';
  /** What Sidelong knows of the provider. */
  endpoint: Endpoint;
}

export function configFrom(options: GatewayOptions): Config {
  const config = validate(configSchema, options, 'gateway options');
  const endpoint = resolveEndpoint({ provider: 'custom', baseUrl: config.upstream }, { key: config.key });
  return { ...config, endpoint, api: config.api ?? (endpoint.wire === 'responses' ? 'responses' : 'chat') };
}
