import { SidelongError } from '../base/failure.ts';
import { ModelError, type ModelRequest, type ToolSpec, type Usage } from '../models/model.ts';
import { type WholeAnswer, wholeAnswer } from '../models/whole-answer.ts';
import { specsOf } from '../tools/specs.ts';
import type { Tool } from '../tools/tool.ts';
import { requestTokens } from './budget.ts';
import { buildRequest } from './model-input.ts';
import type { ModelTurn } from './turn.ts';

const MAX_ANNOUNCEMENT_CHARS = 200;

/** How much of a refused request's size the second try may have. */
const SHRINK = 0.6;

/**
 * One model request, streamed into the answer. Its tool calls are added, but not run. If the model's context
 * turns out smaller than was thought, `refit` cuts this answer's readings to it for a second try.
 */
export async function requestStep(
  turn: ModelTurn,
  tools = new Map<string, Tool>(),
  refit: (turn: ModelTurn) => Promise<void> = refitAll,
): Promise<void> {
  const specs = await specsOf(tools);
  const step = (turn.answer.read().parts.at(-1)?.step ?? -1) + 1;
  let finish: WholeAnswer;
  try {
    finish = await stream(turn, specs, step);
  } catch (error) {
    if (!(error instanceof ModelError) || error.code !== 'model_context_overflow') throw error;
    // A server that cuts prompts silently gives itself away only after it has answered.
    const { parts } = turn.answer.read();
    turn.answer.amend({ parts: parts.filter((part) => part.step < step) });
    lowerContext(turn, requestTokens(buildRequest(turn, specs)), error.contextTokens);
    await refit(turn);
    finish = await stream(turn, specs, step);
  }

  if (finish.usage) addUsage(turn, finish.usage);
  if (finish.replay) turn.answer.addPart({ type: 'replay', step, data: finish.replay });
  for (const call of finish.toolCalls) {
    turn.answer.addPart({ ...call, type: 'tool', step, name: tools.get(call.name)?.name ?? call.name });
  }
  if (finish.toolCalls.length && tools.size) return;
  if (finish.reason === 'length') {
    throw new SidelongError('answer_too_long', 'The model reached its limit for the length of an answer.');
  }
  // A few words before a call only announce it, but some models give their whole answer with their last call.
  const { parts } = turn.answer.read();
  const said = (at: number): number =>
    parts.flatMap((part) => (part.type === 'text' && part.step === at ? part.text.trim() : [])).join('')
      .length;
  if (said(step) || said(step - 1) > MAX_ANNOUNCEMENT_CHARS) return;
  const hasCalled = parts.some((part) => part.type === 'tool' && !part.prefetched && part.result);
  throw new SidelongError(
    'answer_empty',
    `The model finished without ${hasCalled ? 'a reply. Its steps stand, and Retry goes on from them' : 'saying anything'}.`,
  );
}

async function refitAll(turn: ModelTurn): Promise<void> {
  for (const hooks of turn.hooks) await hooks.refit?.(turn);
}

function stream(turn: ModelTurn, tools: ToolSpec[], step: number): Promise<WholeAnswer> {
  return streamTo(turn, buildRequest(turn, tools), step);
}

/** Makes one request and shows its waits. With a `step`, what the model writes goes into the answer. */
export async function streamTo(
  { answer, model, signal }: ModelTurn,
  request: ModelRequest,
  step?: number,
): Promise<WholeAnswer> {
  const whole = await wholeAnswer(model.stream(request, signal), (event) => {
    signal.throwIfAborted();
    if (event.type === 'waiting')
      answer.setActivity({ kind: event.reason, progress: event.progress, until: event.until });
    else if (step === undefined) return;
    else if (event.type !== 'was_reasoning') answer.append(event.type, step, event.text);
    else {
      for (const [index, part] of answer.read().parts.entries())
        if (part.type === 'text' && part.step === step) answer.setPart(index, { ...part, type: 'reasoning' });
    }
  });
  signal.throwIfAborted();
  answer.setActivity(undefined);
  return whole;
}

/** Lowers the context size for the rest of the turn, after a request was refused as too long. */
export function lowerContext(turn: ModelTurn, refusedTokens: number, limit = Number.POSITIVE_INFINITY): void {
  const { model } = turn;
  // Even a named limit may not be enough, since tokens are only estimated.
  const contextTokens = Math.min(limit, Math.round(refusedTokens * SHRINK));
  turn.model = { info: { ...model.info, contextTokens }, stream: model.stream.bind(model) };
}

export function addUsage(
  { answer, model }: ModelTurn,
  { inputTokens, outputTokens }: Usage,
  contextTokens = inputTokens + outputTokens,
): void {
  const before = answer.read().usage;
  const total = {
    inputTokens: inputTokens + (before?.inputTokens ?? 0),
    outputTokens: outputTokens + (before?.outputTokens ?? 0),
  };
  const { price } = model.info;
  // An earlier try may have had another model, at another price.
  const costUsd = price
    ? (before?.costUsd ?? 0) + (inputTokens * price.input + outputTokens * price.output) / 1e6
    : before?.costUsd;
  answer.amend({ usage: { ...total, contextTokens, costUsd } });
}
