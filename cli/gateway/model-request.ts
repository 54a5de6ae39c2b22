import * as z from 'zod/mini';
import { estimateTokens } from '../../lib/base/tokens.ts';
import { withoutRoleTokens } from '../../lib/base/untrusted.ts';
import type { Usage } from '../../lib/models/model.ts';
import type { Config } from './config.ts';
import type { Turn } from './instructions.ts';
import { Refusal } from './refusal.ts';

/** What a large image costs at most providers. */
const IMAGE_TOKENS = 3000;

// Fields that a schema does not name are dropped. Providers have many that raise the bill, pick another model
// or reach into the owner's account: `n`, `plugins`, `service_tier`, `previous_response_id`.
export const passed = z.optional(z.unknown());
export const tokens = z.nullish(z.int().check(z.minimum(1)));
/** Input must be in the body, where its size is capped. An address or an id would have the provider fetch it. */
export const imageUrl = z.string().check(z.startsWith('data:image/'));
export const ONLY_INLINE = 'expected text, or images as data URLs';

/** A visitor's request, cut down to what the site allows. */
export interface AllowedRequest {
  model: string;
  json: string;
  /** The input by estimate, and the longest answer. */
  most: Usage;
}

export function outputLimit(asked: number | null | undefined, { maxOutputTokens }: Config): number {
  return Math.min(asked ?? maxOutputTokens, maxOutputTokens);
}

export function allow<Body extends { model: string }>(
  body: Body,
  turns: Turn[],
  outputTokens: number,
  { models }: Config,
): AllowedRequest {
  const { model } = body;
  if (!models.includes(model)) {
    throw new Refusal(404, 'model_not_found', `This site offers only ${models.join(', ')}.`, {
      failure: 'model_not_found',
      forOwner: `The model "${model.slice(0, 100)}" is not on the list.`,
    });
  }
  const json = withoutRoleTokens(JSON.stringify(body));
  let inputTokens = estimateTokens(json);
  for (const part of turns.flatMap(({ content }) => (Array.isArray(content) ? content : []))) {
    if ('image_url' in part) inputTokens += IMAGE_TOKENS - estimateTokens(JSON.stringify(part));
  }
  return { model, json, most: { inputTokens, outputTokens } };
}
