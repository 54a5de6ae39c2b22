import type { ModelRequest, ToolSpec } from '../models/model.ts';
import { inputLimit, messageTokens, requestTokens } from './budget.ts';
import { instructions } from './instructions.ts';
import { toExchanges } from './model-messages.ts';
import type { ModelTurn } from './turn.ts';

/** The next request: this turn whole, and as many earlier ones as the model's context holds. */
export function buildRequest(turn: ModelTurn, tools: ToolSpec[]): ModelRequest {
  const { info } = turn.model;
  const transcript = [...turn.thread.state.conversation.messages.slice(0, -1), turn.answer.read()];
  const exchanges = toExchanges(transcript, { model: info, withTools: tools.length > 0 });
  const request: ModelRequest = { system: instructions(turn), messages: exchanges.pop() ?? [], tools };
  let room = inputLimit(info) - requestTokens(request);
  for (const exchange of exchanges.reverse()) {
    room -= messageTokens(exchange);
    if (room < 0) break;
    request.messages.unshift(...exchange);
  }
  return request;
}
