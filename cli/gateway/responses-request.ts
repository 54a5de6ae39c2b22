import * as z from 'zod/mini';
import { readJson } from './body.ts';
import type { Config } from './config.ts';
import { pinnedInstructions, type Turn, withTaskFromUser } from './instructions.ts';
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
  z.object({ type: z.enum(['input_text', 'output_text']), text: z.string() }),
  z.object({ type: z.literal('input_image'), image_url: imageUrl, detail: passed }),
]);

const itemSchema = z.union(
  [
    z.object({
      type: z.optional(z.literal('message')),
      role: z.enum(['system', 'developer', 'user', 'assistant']),
      content: z.union([z.string(), z.array(partSchema)], ONLY_INLINE),
      phase: passed,
    }),
    z.object({
      type: z.literal('function_call'),
      call_id: z.string(),
      name: z.string(),
      arguments: z.string(),
    }),
    z.object({ type: z.literal('function_call_output'), call_id: z.string(), output: z.string() }),
    // With no content of its own, its id would name one that the account has stored.
    z.object({
      type: z.literal('reasoning'),
      id: z.string(),
      summary: passed,
      encrypted_content: z.string().check(z.minLength(1)),
    }),
  ],
  'expected a message of text and images as data URLs, a function call, its output, or encrypted reasoning',
);

const requestSchema = z.object({
  model: z.string(),
  instructions: z.nullish(z.string()),
  input: z.union([z.string(), z.array(itemSchema)]),
  tools: z.optional(
    z.array(
      z.object({
        type: z.literal('function'),
        name: z.string(),
        description: passed,
        parameters: passed,
        strict: passed,
      }),
    ),
  ),
  max_output_tokens: tokens,
  include: z.optional(z.array(z.literal('reasoning.encrypted_content'))),
  reasoning: z.optional(z.object({ effort: passed, summary: passed })),
  tool_choice: passed,
  parallel_tool_calls: passed,
  stream: passed,
  temperature: passed,
  top_p: passed,
  text: passed,
});

export async function allowedResponse(request: Request, config: Config): Promise<AllowedRequest> {
  const { instructions, input, max_output_tokens, ...rest } = await readJson(
    request,
    requestSchema,
    config.maxBodyBytes,
  );
  const limit = outputLimit(max_output_tokens, config);
  const items: Turn[] = typeof input === 'string' ? [{ role: 'user', content: input }] : input;
  const turns = withTaskFromUser([{ role: 'system', content: instructions }, ...items], 'input_text');
  const body = {
    ...rest,
    instructions: pinnedInstructions(config),
    input: turns,
    max_output_tokens: limit,
    store: false,
  };
  return allow(body, turns, limit, config);
}
