import { estimateTokens } from '../base/tokens.ts';
import type { AssistantMessage, UserMessage } from '../chat/transcript.ts';
import type { ModelInfo, ModelMessage, ModelRequest } from '../models/model.ts';
import type { Caller } from '../tools/caller.ts';
import { instructions } from './instructions.ts';
import { toExchanges } from './model-messages.ts';
import { withFilesClipped, withoutResults } from './shorten.ts';
import type { ModelTurn } from './turn.ts';

const MESSAGE_OVERHEAD_TOKENS = 8;
const IMAGE_TOKENS = 1000;
const MAX_ANSWER_RESERVE_TOKENS = 8192;
const MIN_RESULT_TOKENS = 300;
/** What a new result leaves to earlier turns and to the tools' schemas. */
const RESERVED_SHARE = 0.25;
const LATE_RESULT_SHARE = 0.4;
const FILES_SHARE = 0.6;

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

export function fittedPrompt({ prompt, model }: ModelTurn): UserMessage {
  return withFilesClipped(prompt, inputLimit(model.info) * FILES_SHARE);
}

/** The turn as a caller of tools, with the room that is left for one more result. */
export function callerFor(turn: ModelTurn): Caller {
  const { model } = turn;
  const limit = inputLimit(model.info);
  const roomAfter = (answer: AssistantMessage): number => {
    const [messages = []] = toExchanges([fittedPrompt(turn), answer], { model: model.info, withTools: true });
    return limit * (1 - RESERVED_SHARE) - requestTokens({ system: instructions(turn), messages, tools: [] });
  };
  const answer = turn.answer.read();
  // Late in a long tool loop, the results of earlier steps give way to a new one.
  const reclaimed = Math.min(
    limit * LATE_RESULT_SHARE,
    roomAfter(withoutResults(answer, answer.parts.at(-1)?.step)),
  );
  return {
    ...turn,
    contextTokens: model.info.contextTokens,
    budgetTokens: Math.floor(Math.max(roomAfter(answer), reclaimed, MIN_RESULT_TOKENS)),
  };
}
