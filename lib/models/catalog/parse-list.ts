import * as z from 'zod/mini';
import type { CatalogModel } from '../catalog-model.ts';
import { lenient, maybeFlag, maybeNumber, maybeText } from '../lenient.ts';

const MAX_MODELS = 5000;

const names = lenient(z.array(z.string()));
const amount = z.optional(z.unknown());
const supported = lenient(z.object({ supported: z.boolean() }));

/** Every provider has its own names for the same few facts. */
const entrySchema = z.object({
  id: z.string(),
  name: maybeText,
  display_name: maybeText,
  owned_by: maybeText,
  type: maybeText,
  model_type: maybeText,
  shutdown_date: maybeText,
  isFree: maybeFlag,
  tier: maybeText,
  context_length: maybeNumber,
  context_window: lenient(z.union([z.number(), z.object({ tokens: z.number() })])),
  max_input_tokens: maybeNumber,
  max_model_len: maybeNumber,
  max_tokens: maybeNumber,
  meta: lenient(z.object({ n_ctx: maybeNumber })),
  limits: lenient(z.object({ max_context_length: maybeNumber })),
  pricing: lenient(
    z.object({ prompt: amount, completion: amount, input: amount, output: amount, unit: maybeText }),
  ),
  supported_parameters: names,
  tags: names,
  architecture: lenient(z.object({ input_modalities: names })),
  modalities: lenient(z.object({ input: names })),
  tools_calling: maybeFlag,
  reasoning: maybeFlag,
  capabilities: lenient(
    z.object({
      tools: maybeFlag,
      vision: maybeFlag,
      reasoning: maybeFlag,
      image_input: supported,
      thinking: supported,
    }),
  ),
});

export type ListEntry = z.infer<typeof entrySchema>;

/** The entries of a `/models` answer, or nothing if it is not one. */
export function parseList(body: unknown): ListEntry[] | undefined {
  const list = lenient(z.array(lenient(entrySchema))).parse(Array.isArray(body) ? body : Object(body).data);
  return list?.slice(0, MAX_MODELS).filter((entry) => entry !== undefined);
}

function toPrice({ pricing }: ListEntry): CatalogModel['price'] {
  const rates = [pricing?.prompt ?? pricing?.input, pricing?.completion ?? pricing?.output].map((rate) =>
    Number.parseFloat(String(rate)),
  );
  // Some lists give no unit. No token costs half a cent, so such a rate is for a million.
  const scale = pricing?.unit === '1M tokens' || rates.some((rate) => rate >= 0.005) ? 1 : 1e6;
  const [input = -1, output = -1] = rates.map((rate) => Number((rate * scale).toPrecision(6)));
  // A router's price is -1, since it depends on the route.
  return [input, output].every((rate) => rate >= 0 && rate < Infinity) ? { input, output } : undefined;
}

/** Servers say 0 or -1 for a size that they do not know. */
const isSize = (size = 0): boolean => Number.isInteger(size) && size > 0;

export function toCatalogModel(entry: ListEntry): CatalogModel {
  const { capabilities, context_window: window, supported_parameters: parameters, tags } = entry;
  const id = entry.owned_by === 'google' ? entry.id.replace(/^models\//, '') : entry.id;
  const inputs = entry.architecture?.input_modalities ?? entry.modalities?.input;
  const sizes = [
    entry.meta?.n_ctx,
    entry.context_length,
    typeof window === 'object' ? window.tokens : window,
    entry.max_input_tokens,
    entry.max_model_len,
    entry.limits?.max_context_length,
  ];
  return {
    id,
    name: entry.display_name || entry.name || id.replace(/^.*[\\/](?=.*\.gguf$)/, ''),
    contextTokens: sizes.find(isSize),
    maxOutputTokens: isSize(entry.max_tokens) ? entry.max_tokens : undefined,
    vision:
      inputs?.includes('image') ??
      capabilities?.vision ??
      capabilities?.image_input?.supported ??
      (tags?.includes('vision') || undefined),
    tools:
      parameters?.includes('tools') ??
      entry.tools_calling ??
      capabilities?.tools ??
      (tags?.includes('tool-use') || undefined),
    thinking:
      parameters?.includes('reasoning') ??
      entry.reasoning ??
      capabilities?.reasoning ??
      capabilities?.thinking?.supported ??
      (tags?.includes('reasoning') || undefined),
    price: toPrice(entry),
  };
}
