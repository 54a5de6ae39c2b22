import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { parseJson } from '../../base/json.ts';

// What comes back from the main world is checked again here: the page can replace anything that ran there.

const MAX_JSON_CHARS = 4_000_000;

const toolSchema = z.object({
  name: z.string().check(z.minLength(1), z.maxLength(128)),
  description: z.string().check(z.maxLength(2000)),
  schema: z.string().check(z.maxLength(20_000)),
  readOnly: z.boolean(),
  consequential: z.boolean(),
});

const answerSchema = z.union([
  z.object({ text: z.string(), length: z.number() }),
  z.object({ error: z.string() }),
]);

export type PublishedTool = z.infer<typeof toolSchema>;

function read<T>(schema: z.ZodMiniType<T>, json: unknown): T | undefined {
  if (typeof json !== 'string' || json.length > MAX_JSON_CHARS) return undefined;
  return schema.safeParse(parseJson(json)).data;
}

export function parseTools(json: unknown): PublishedTool[] {
  return read(z.array(toolSchema).check(z.maxLength(128)), json) ?? [];
}

const NAVIGATED = 'The page navigated while the tool ran, so it gave no result. Do not call it again.';

export function parseAnswer(json: unknown): string {
  // Chrome answers null for a document that has gone, and so does a form that navigates.
  if (json === null || json === undefined) return NAVIGATED;
  const answer = read(answerSchema, json);
  if (!answer) throw new SidelongError('page_tool_failed', 'The page gave an answer that cannot be read.');
  if ('error' in answer)
    throw new SidelongError('page_tool_failed', `The page's tool failed: ${answer.error}`);
  if (/^(?:null|undefined|)$/.test(answer.text)) return 'The tool ran and gave no result.';
  return answer.text.length < answer.length
    ? `(The start of ${answer.length} characters.)\n${answer.text}`
    : answer.text;
}
