import * as z from 'zod/mini';
import { Fault, filtered } from '../fault.ts';
import { lenient, maybeText } from '../lenient.ts';
import type { ModelEvent, Usage } from '../model.ts';
import type { ChatReplay } from './chat-messages.ts';
import { addToolDelta, type CallDraft, finishToolCalls, toolDeltaSchema } from './chat-tool-calls.ts';
import { ThinkTags } from './think-tags.ts';

const usageSchema = lenient(z.object({ prompt_tokens: z.number(), completion_tokens: z.number() }));
const deltaSchema = lenient(
  z.object({
    content: maybeText,
    refusal: maybeText,
    reasoning: maybeText,
    reasoning_content: maybeText,
    reasoning_details: lenient(z.array(z.looseObject({ text: maybeText, summary: maybeText }))),
    tool_calls: lenient(z.array(toolDeltaSchema)),
  }),
);
const chunkSchema = lenient(
  z.object({
    choices: lenient(
      z.array(z.object({ delta: deltaSchema, message: deltaSchema, finish_reason: maybeText })),
    ),
    usage: usageSchema,
    x_groq: lenient(z.object({ usage: usageSchema })),
  }),
);

type Detail = NonNullable<NonNullable<z.infer<typeof deltaSchema>>['reasoning_details']>[number];

/** OpenRouter streams each block of reasoning in fragments, and a signature holds only for the whole. */
function addDetail(details: Detail[], fragment: Detail): void {
  const last = details.at(-1);
  const field = fragment.type === 'reasoning.summary' ? 'summary' : 'text';
  if (
    !last ||
    fragment.data ||
    last.signature ||
    last.type !== fragment.type ||
    last.index !== fragment.index
  ) {
    details.push(fragment);
  } else {
    Object.assign(last, fragment, { [field]: (last[field] ?? '') + (fragment[field] ?? '') });
  }
}

/** Turns Chat Completions chunks, from any server or runtime, into model events. */
export async function* readChatStream(chunks: AsyncIterable<unknown>): AsyncGenerator<ModelEvent> {
  const tags = new ThinkTags();
  const drafts: CallDraft[] = [];
  const details: Detail[] = [];
  let thoughts = '';
  let reason: string | undefined;
  let usage: Usage | undefined;
  let foreign: boolean | undefined;

  try {
    for await (const raw of chunks) {
      const chunk = chunkSchema.parse(raw);
      const choice = chunk?.choices?.[0];
      const delta = choice?.delta ?? choice?.message;
      const counted = chunk?.usage ?? chunk?.x_groq?.usage;
      foreign = foreign !== false && !choice;
      if (counted) usage = { inputTokens: counted.prompt_tokens, outputTokens: counted.completion_tokens };
      reason = choice?.finish_reason || reason || (choice?.message && !choice.delta ? 'stop' : undefined);
      if (!delta) continue;

      const reasoning =
        delta.reasoning_content ||
        delta.reasoning ||
        delta.reasoning_details?.map((detail) => detail.text ?? detail.summary ?? '').join('');
      if (reasoning) yield { type: 'reasoning', text: reasoning };
      yield* tags.push(delta.content || delta.refusal || '');
      thoughts += delta.reasoning_content ?? '';
      for (const detail of delta.reasoning_details ?? []) addDetail(details, detail);
      for (const call of delta.tool_calls ?? []) addToolDelta(drafts, call);
    }
  } catch (error) {
    // Once the answer is whole, a broken connection loses only the usage.
    if (!(reason && error instanceof Fault && error.kind !== 'refused')) throw error;
  }

  yield* tags.end();
  if (!reason) throw new Fault(foreign ? 'not-a-model' : 'cut');
  // Gemini adds its own cause, as in "content_filter: RECITATION" or "function_call_filter: MALFORMED_FUNCTION_CALL".
  if (/error|malformed|insufficient/i.test(reason)) throw new Fault('refused');
  if (/filter|recitation|safety|sensitive/i.test(reason)) throw filtered(reason);
  const replay: ChatReplay = { details, thoughts, extras: drafts.map((draft) => draft.extra) };
  const needed = drafts.length > 0 && (details.length > 0 || thoughts || drafts.some((draft) => draft.extra));
  yield {
    type: 'finish',
    reason: /length|max_tokens/i.test(reason) ? 'length' : 'stop',
    toolCalls: finishToolCalls(drafts),
    usage,
    replay: needed ? JSON.stringify(replay) : undefined,
  };
}
