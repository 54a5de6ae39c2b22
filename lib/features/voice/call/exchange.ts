import { newId } from '../../../base/id.ts';
import type { Part, ToolPart } from '../../../chat/transcript.ts';
import { costUsd } from './cost.ts';
import type { FinishedResponse, Usage } from './events.ts';
import type { Outbox } from './outbox.ts';
import type { AnswerFields } from './protocol.ts';

const CONTEXT_TOKENS = 128_000;

function endingOf({ status, status_details: details }: FinishedResponse): AnswerFields {
  if (status === 'completed') return { status: 'done' };
  if (status === 'cancelled') return { status: 'stopped' };
  const message =
    details?.error?.message ?? `The service ended the answer early (${details?.reason ?? status}).`;
  return { status: 'failed', failure: { code: 'voice_refused', message } };
}

/** One turn of the user's, and all that answers it. It takes its place in the transcript when it begins. */
export class Exchange {
  readonly id: string;
  heard = '';
  /** The calls that each of its responses made. */
  readonly steps: ToolPart[][] = [];
  readonly #outbox: Outbox;
  readonly #utterances = new Map<string, { index: number; text: string; step: number }>();
  #partCount = 0;
  #step = -1;
  #fields: AnswerFields;

  /** A typed turn comes with its id, since the host has already stored it. */
  constructor(outbox: Outbox, before: Exchange | undefined, typedId?: string) {
    this.id = typedId ?? newId();
    this.#outbox = outbox;
    // The meter reads the last answer, and must not go blank at each new turn.
    this.#fields = { status: 'done', voice: {}, context: before?.context };
    if (!typedId) this.hear('');
    this.amend({});
  }

  get context(): AnswerFields['context'] {
    return this.#fields.context;
  }

  hear(text: string): void {
    this.heard = text;
    this.#outbox.put({ exchangeId: this.id, type: 'heard', text });
  }

  beginResponse(model: string): void {
    this.#step++;
    this.amend({ status: 'streaming', failure: undefined, model: { provider: 'openai', id: model } });
  }

  /** Rewrites one of the assistant's utterances. */
  say(itemId: string, write: (before: string) => string): void {
    const before = this.#utterances.get(itemId) ?? { index: this.#partCount++, text: '', step: this.#step };
    const text = write(before.text);
    this.#utterances.set(itemId, { ...before, text });
    this.setPart(before.index, { type: 'text', step: before.step, text });
  }

  endResponse(model: string, response: FinishedResponse): void {
    const said = [...this.#utterances.values()].filter(({ step }) => step === this.#step);
    for (const { text } of said) this.#outbox.log({ type: 'transcript', role: 'assistant', text });
    if (response.usage) this.#addUsage(model, response.usage);
    const ending = endingOf(response);
    if (ending.failure) this.#outbox.log({ type: 'error', ...ending.failure });
    this.amend(ending);
  }

  addCall(call: Omit<ToolPart, 'type' | 'step'>): [index: number, part: ToolPart] {
    const part: ToolPart = { type: 'tool', step: this.#step, ...call };
    this.setPart(this.#partCount, part);
    return [this.#partCount++, part];
  }

  setPart(index: number, part: Part): void {
    this.#outbox.put({ exchangeId: this.id, type: 'part', index, part });
  }

  amend(fields: Partial<AnswerFields>): void {
    this.#fields = { ...this.#fields, ...fields };
    this.#outbox.put({ exchangeId: this.id, type: 'answer', fields: this.#fields });
  }

  #addUsage(model: string, usage: Usage): void {
    const before = this.#fields.usage;
    const cost = costUsd(model, usage);
    const tokens = usage.input_tokens + usage.output_tokens;
    this.amend({
      context: { tokens, limit: CONTEXT_TOKENS, shortened: false },
      usage: {
        inputTokens: (before?.inputTokens ?? 0) + usage.input_tokens,
        outputTokens: (before?.outputTokens ?? 0) + usage.output_tokens,
        contextTokens: tokens,
        costUsd: cost === undefined ? before?.costUsd : (before?.costUsd ?? 0) + cost,
      },
    });
    this.#outbox.log({ type: 'lifecycle', name: 'voice_usage', model, usage, cost_usd: cost });
  }
}
