import type { ModelInfo, ModelMessage, ModelRequest } from '../models/model.ts';
import type { ToolContext } from '../tools/tool.ts';
import { instructions } from './instructions.ts';
import { toExchanges } from './model-messages.ts';
import { estimateTokens } from './tokens.ts';
import type { ModelTurn } from './turn.ts';

const MESSAGE_OVERHEAD_TOKENS = 8;
const IMAGE_TOKENS = 1000;
const MAX_ANSWER_RESERVE_TOKENS = 8192;
const MIN_RESULT_TOKENS = 300;
/** What a new result leaves to earlier turns and to the tools' schemas. */
const RESERVED_SHARE = 0.25;

export function messageTokens(messages: ModelMessage[]): number {
  let tokens = 0;
  for (const message of messages) {
    tokens += MESSAGE_OVERHEAD_TOKENS + estimateTokens(message.text);
    tokens +=
      message.role === 'assistant'
        ? estimateTokens(JSON.stringify(message.toolCalls ?? ''))
        : IMAGE_TOKENS * (message.images?.length ?? 0);
  }
  return tokens;
}

export function requestTokens({ system, messages, tools }: ModelRequest): number {
  return estimateTokens(system + JSON.stringify(tools)) + messageTokens(messages);
}

/** The most that a request may hold and still leave room for the answer. */
export function inputLimit({ contextTokens }: ModelInfo): number {
  return contextTokens - Math.min(MAX_ANSWER_RESERVE_TOKENS, Math.ceil(contextTokens / 5));
}

/** What tools are handed, with the room that is left for one more result. */
export function toolContext(turn: ModelTurn): ToolContext {
  const { host, thread, tab, signal, model, prompt, answer } = turn;
  const [messages = []] = toExchanges([prompt, answer.read()], { model: model.info, withTools: true });
  const used = requestTokens({ system: instructions(turn), messages, tools: [] });
  const room = Math.floor(inputLimit(model.info) * (1 - RESERVED_SHARE)) - used;
  return { host, thread, tab, signal, budgetTokens: Math.max(room, MIN_RESULT_TOKENS) };
}
