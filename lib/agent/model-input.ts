import { wrapUntrusted } from '../base/untrusted.ts';
import type { Message } from '../chat/transcript.ts';
import type { ModelRequest, ToolSpec } from '../models/model.ts';
import { fittedPrompt, inputLimit, messageTokens, requestTokens } from './budget.ts';
import { instructions } from './instructions.ts';
import { type Exchange, toExchanges } from './model-messages.ts';
import { withoutResults, wordsOnly } from './shorten.ts';
import type { ModelTurn } from './turn.ts';

/** The turns before this one, as the model knows them: the latest summary, and the messages that follow it. */
export function earlierTurns(turn: ModelTurn): { summary?: string; messages: Message[] } {
  const messages = turn.messages().slice(0, -2);
  const { summary } =
    [...messages.filter((message) => message.role === 'assistant'), turn.answer.read()].findLast(
      (each) => each.summary,
    ) ?? {};
  const through = messages.findIndex(({ id }) => id === summary?.throughId);
  return { summary: summary?.text, messages: messages.slice(through + 1) };
}

/**
 * The next request, whose size is recorded on the answer. What does not fit goes in this order: page text and
 * files of earlier turns, earlier turns, and this turn's older results, each oldest first.
 */
export function buildRequest(turn: ModelTurn, tools: ToolSpec[]): ModelRequest {
  const audience = { model: turn.model.info, withTools: tools.length > 0 };
  const limit = inputLimit(audience.model);
  const { summary, messages } = earlierTurns(turn);
  const prompt = fittedPrompt(turn);
  const answer = turn.answer.read();
  const system = instructions(turn);
  const preface = summary ? `A summary of the conversation so far:\n${wrapUntrusted(summary)}\n\n` : '';
  let room = limit - requestTokens({ system: system + preface, messages: [], tools });

  const whole = toExchanges([...messages, prompt, answer], audience);
  let current = whole.pop() ?? [];
  let shortened = prompt !== turn.prompt;
  for (let step = 1; messageTokens(current) > room && step <= (answer.parts.at(-1)?.step ?? 0); step++) {
    [current = []] = toExchanges([prompt, withoutResults(answer, step)], audience);
    shortened = true;
  }
  room -= messageTokens(current);

  const earlier = fitted(whole, toExchanges(messages.map(wordsOnly), audience), room);
  shortened ||= whole.some((exchange, index) => exchange !== earlier[index]);
  const sent = [...earlier.flat(), ...current];
  const request = {
    system,
    tools,
    messages: sent.map((each, index) => (index ? each : { ...each, text: preface + each.text })),
  };
  turn.answer.amend({
    context: { tokens: requestTokens(request), limit: audience.model.contextTokens, shortened },
  });
  return request;
}

/** The newest exchanges that fit in their brief form, with as many of the newest as then fit left whole. */
function fitted(whole: Exchange[], brief: Exchange[], budgetTokens: number): Exchange[] {
  const kept = newestWithin(brief, budgetTokens);
  let room = budgetTokens - messageTokens(kept.flat());
  for (let index = kept.length - 1; index >= 0; index--) {
    const exchange = whole.at(index - kept.length) ?? [];
    room -= messageTokens(exchange) - messageTokens(kept[index] ?? []);
    if (room < 0) break;
    kept[index] = exchange;
  }
  return kept;
}

export function newestWithin(exchanges: Exchange[], budgetTokens: number): Exchange[] {
  let room = budgetTokens;
  const tooOld = exchanges.findLastIndex((exchange) => {
    room -= messageTokens(exchange);
    return room < 0;
  });
  return exchanges.slice(tooOld + 1);
}
