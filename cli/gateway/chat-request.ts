import * as z from 'zod/mini';
import { readJson } from './body.ts';
import type { Config } from './config.ts';
import { pinnedInstructions, withTaskFromUser } from './instructions.ts';
import {
  type AllowedRequest,
  allow,
  imageUrl,
  ONLY_INLINE,
  outputLimit,
  passed,
  tokens,
} from './model-request.ts';

const partSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('image_url'), image_url: z.object({ url: imageUrl, detail: passed }) }),
]);

const messageSchema = z.looseObject({
  role: z.enum(['system', 'developer', 'user', 'assistant', 'tool']),
  content: z.nullish(z.union([z.string(), z.array(partSchema)], ONLY_INLINE)),
  audio: z.optional(z.null()),
});

const requestSchema = z.object({
  model: z.string(),
  messages: z.array(messageSchema),
  tools: z.optional(z.array(z.object({ type: z.literal('function'), function: z.unknown() }))),
  max_tokens: tokens,
  max_completion_tokens: tokens,
  tool_choice: passed,
  parallel_tool_calls: passed,
  stream: passed,
  stream_options: passed,
  temperature: passed,
  top_p: passed,
  stop: passed,
  response_format: passed,
  reasoning_effort: passed,
});

export async function allowedChat(request: Request, config: Config): Promise<AllowedRequest> {
  const { max_tokens, max_completion_tokens, messages, ...rest } = await readJson(
    request,
    requestSchema,
    config.maxBodyBytes,
  );
  // The visitor must not pick the field: a server ignores the one that it does not know, and the cap with it.
  const field = /(^|\.)openai\.(azure\.)?com$/.test(new URL(config.upstream).hostname)
    ? 'max_completion_tokens'
    : 'max_tokens';
  const limit = outputLimit(max_completion_tokens ?? max_tokens, config);
  const turns = withTaskFromUser(messages, 'text');
  const pinned = { role: 'system', content: pinnedInstructions(config) };
  return allow({ ...rest, messages: [pinned, ...turns], [field]: limit }, turns, limit, config);
}
