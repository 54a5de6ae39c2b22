import * as z from 'zod/mini';
import { validate } from '../../lib/base/validate.ts';
import { MIN_CONTEXT_TOKENS } from '../../lib/store/model-choice.ts';
import type { WidgetOptions } from './options.ts';

const text = z.optional(z.string());
const texts = z.optional(z.record(z.string(), z.string()));
const flag = z.optional(z.boolean());
const callback = z.instanceof(Function);

const shape = {
  baseUrl: text,
  model: text,
  contextTokens: z.optional(z.int().check(z.minimum(MIN_CONTEXT_TOKENS))),
  headers: texts,
  fetch: z.optional(callback),
  catalog: z.optional(callback),
  systemPrompt: text,
  map: z.optional(z.union([z.string(), z.object({})])),
  siteIndex: text,
  publishActions: flag,
  tools: z.optional(z.array(z.object({ name: z.string(), description: z.string(), execute: callback }))),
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
  contact: z.optional(
    z
      .string()
      .check(z.regex(/^(?!(?!https?:|mailto:|tel:)\s*[\w+.-]+:)/i, 'expected a web, mail or tel: address')),
  ),
  lang: text,
  offset: z.optional(z.number()),
  launcher: flag,
  position: z.optional(z.enum(['bottom-right', 'bottom-left'])),
  open: flag,
  storageKey: text,
  onEvent: z.optional(callback),
} satisfies Record<keyof WidgetOptions, unknown>;

const optionsSchema = z.object(shape);
const warned = new Set<string>();

function warn(message: string): void {
  if (!warned.has(message)) console.warn(message);
  warned.add(message);
}

/** Plain pages have no type checker, so a wrong option is named here before it can break a render. */
export function checkOptions(options: WidgetOptions): void {
  validate(optionsSchema, options, 'Sidelong options');
  if (options.model && !options.baseUrl) warn('Sidelong ignores "model" without "baseUrl" (data-base-url).');
  // Only a warning, since a page written for a later version may name options that this one lacks.
  for (const name of Object.keys(options)) {
    if (!Object.hasOwn(shape, name))
      warn(`Sidelong has no option "${name}". It has: ${Object.keys(shape).join(', ')}.`);
  }
}
