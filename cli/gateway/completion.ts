import * as z from 'zod/mini';
import { toFailure } from '../../lib/base/failure.ts';
import { nestsDeeperThan, parseJson } from '../../lib/base/json.ts';
import { validate } from '../../lib/base/validate.ts';
import type { Config } from './config.ts';
import { Refusal } from './refusal.ts';

/** Far above any tool's schema, and far below what would overflow the stack when the body is written out again. */
const MAX_DEPTH = 200;

const passed = z.optional(z.unknown());
const tokens = z.nullish(z.int().check(z.minimum(1)));

// Input must be in the body, where its size is capped. An address or an id would have the provider fetch it.
const partSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({
    type: z.literal('image_url'),
    image_url: z.object({ url: z.string().check(z.startsWith('data:image/')), detail: passed }),
  }),
]);

const messageSchema = z.looseObject({
  content: z.nullish(z.union([z.string(), z.array(partSchema)], 'expected text, or images as data URLs')),
  audio: z.optional(z.null()),
});

// Other fields are dropped. Providers have many that raise the bill or pick another model: `n`, `models`, `plugins`.
const completionSchema = z.object({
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

async function readText({ body, headers }: Request, maxBytes: number): Promise<string> {
  const tooLarge = (): Refusal =>
    new Refusal(
      413,
      'request_too_large',
      `The request is larger than this site’s limit of ${maxBytes} bytes.`,
    );
  if (Number(headers.get('content-length')) > maxBytes) throw tooLarge();
  const decoder = new TextDecoder();
  let text = '';
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw tooLarge();
    text += decoder.decode(chunk, { stream: true });
  }
  return text + decoder.decode();
}

function parse(text: string): z.infer<typeof completionSchema> {
  const invalid = (message: string): Refusal => new Refusal(400, 'invalid_request', message);
  const body = parseJson(text);
  if (body === undefined) throw invalid('The request is not JSON.');
  if (nestsDeeperThan(body, MAX_DEPTH)) throw invalid(`The request nests deeper than ${MAX_DEPTH} levels.`);
  try {
    return validate(completionSchema, body, 'request');
  } catch (error) {
    throw invalid(toFailure(error).message);
  }
}

/** A visitor's Chat Completions request, cut down to what the site allows. */
export async function allowedCompletion(request: Request, config: Config): Promise<object> {
  const { max_tokens, max_completion_tokens, ...body } = parse(await readText(request, config.maxBodyBytes));
  if (!config.models.includes(body.model)) {
    throw new Refusal(404, 'model_not_found', `This site offers only ${config.models.join(', ')}.`);
  }
  // The visitor must not pick the field: a server ignores the one that it does not know, and the cap with it.
  const field = /(^|\.)openai\.(azure\.)?com$/.test(new URL(config.upstream).hostname)
    ? 'max_completion_tokens'
    : 'max_tokens';
  const asked = max_completion_tokens ?? max_tokens ?? config.maxOutputTokens;
  return { ...body, [field]: Math.min(asked, config.maxOutputTokens) };
}
