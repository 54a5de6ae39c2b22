import * as z from 'zod/mini';
import { httpUrl } from '../../lib/base/url.ts';
import { validate } from '../../lib/base/validate.ts';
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
  origins: z.array(origin).check(z.minLength(1)),
  models: z.array(z.string()).check(z.minLength(1)),
  voiceModel: z.optional(z.string()),
  maxBodyBytes: count(2_000_000),
  maxOutputTokens: count(4096),
  authorize: hook,
  visitor: hook,
  rateLimit: z.prefault(z.strictObject({ requests: count(30), windowSeconds: count(60), store: hook }), {}),
});

export type Config = z.infer<typeof configSchema>;

export function configFrom(options: GatewayOptions): Config {
  return validate(configSchema, options, 'gateway options');
}
