import { clipToTokens, estimateTokens } from '../base/tokens.ts';
import { wrapUntrusted } from '../base/untrusted.ts';
import { lastingParts } from '../chat/answer-text.ts';
import type { Message } from '../chat/transcript.ts';
import { inputLimit } from './budget.ts';
import { earlierTurns, newestWithin } from './model-input.ts';
import { toExchanges } from './model-messages.ts';
import { fairShare, wordsOnly } from './shorten.ts';
import { addUsage, streamTo } from './step.ts';
import type { ModelTurn } from './turn.ts';

/** Shares of the model's input. The gap between the first two is what keeps summaries rare. */
const COMPACT_ABOVE = 0.6;
const KEPT_VERBATIM = 0.2;
const SUMMARY_INPUT = 0.7;
const SUMMARY_SHARE = 0.12;
const MAX_SUMMARY_TOKENS = 1500;
const MIN_MESSAGE_TOKENS = 40;

const instructions = (words: number): string =>
  `Summarize this conversation, in its language and in at most ${words} words, so that an assistant can continue it from the summary alone. Keep the user's goals and stated preferences, names, numbers, decisions, what was done and what is still open. Write only the summary.`;

/** Has the model summarize the older turns once their words alone crowd its context. */
export async function compact(turn: ModelTurn): Promise<void> {
  const { answer, model, signal } = turn;
  const limit = inputLimit(model.info);
  const { summary, messages } = earlierTurns(turn);
  const exchanges = toExchanges(messages.map(wordsOnly), { model: model.info, withTools: true });
  if (newestWithin(exchanges, limit * COMPACT_ABOVE).length === exchanges.length) return;

  const kept = newestWithin(exchanges, limit * KEPT_VERBATIM).length;
  const firstKept = kept ? messages.filter(({ role }) => role === 'user').at(-kept) : undefined;
  const older = firstKept ? messages.slice(0, messages.indexOf(firstKept)) : messages;
  const summaryTokens = Math.min(MAX_SUMMARY_TOKENS, limit * SUMMARY_SHARE);
  const record = [summary && `Summary of what came before: ${summary}`, script(older, limit * SUMMARY_INPUT)];

  answer.setActivity({ kind: 'compact' });
  try {
    const written = await ask(
      turn,
      instructions(Math.round(summaryTokens / 2)),
      record.filter(Boolean).join('\n\n'),
    );
    const text = clipToTokens(written.trim(), summaryTokens);
    const throughId = older.at(-1)?.id;
    if (text && throughId) answer.amend({ summary: { throughId, text } });
  } catch {
    // The turn goes on with its oldest messages left out, and reports the cause itself if it lasts.
    signal.throwIfAborted();
  }
  answer.setActivity(undefined);
}

/** Every message gets a share of the room. Only when that is too thin do the oldest go. */
function script(messages: Message[], budgetTokens: number): string {
  const lines = messages.slice(-Math.floor(budgetTokens / MIN_MESSAGE_TOKENS)).map((message) => {
    if (message.role === 'user') return `User: ${message.text}`;
    const said = lastingParts(message).flatMap((part) => {
      if (part.type === 'tool')
        return `(${part.result && !part.result.errorCode ? 'ran' : 'tried'} ${part.name})`;
      return part.type === 'text' ? part.text : [];
    });
    return `Assistant: ${said.join(' ')}`;
  });
  const share = fairShare(lines.map(estimateTokens), budgetTokens);
  return lines.map((line) => clipToTokens(line, share)).join('\n');
}

async function ask(turn: ModelTurn, system: string, record: string): Promise<string> {
  const request = { system, messages: [{ role: 'user' as const, text: wrapUntrusted(record) }], tools: [] };
  const { usage, text } = await streamTo(turn, request);
  // This request's size says nothing of the conversation's.
  if (usage) addUsage(turn, usage, 0);
  return text;
}
