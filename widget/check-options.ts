import * as z from 'zod/mini';
import { validate } from '../lib/common/validate.ts';
import type { WidgetOptions } from './options.ts';

const text = z.optional(z.string());
const texts = z.optional(z.record(z.string(), z.string()));

const optionsSchema = z.object({
  baseUrl: text,
  model: text,
  contextTokens: z.optional(z.number()),
  headers: texts,
  systemPrompt: text,
  map: z.optional(z.union([z.string(), z.object({})])),
  tools: z.optional(
    z.array(z.object({ name: z.string(), description: z.string(), execute: z.instanceof(Function) })),
  ),
  voiceEndpoint: text,
  voiceBaseUrl: text,
  title: text,
  greeting: text,
  starters: z.optional(
    z.array(
      z.union([
        z.string(),
        z.object({ label: z.string(), prompt: z.string() }),
        z.object({ label: z.string(), action: z.string() }),
      ]),
    ),
  ),
  strings: texts,
  theme: z.optional(z.enum(['system', 'light', 'dark'])),
  accent: text,
  linkBase: text,
  position: z.optional(z.enum(['bottom-right', 'bottom-left'])),
  storageKey: text,
});

/** Plain pages have no type checker, so a wrong option is named here before it can break a render. */
export function checkOptions(options: WidgetOptions): void {
  validate(optionsSchema, options, 'Sidelong options');
}
