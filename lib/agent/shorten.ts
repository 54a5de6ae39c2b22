import { clipToTokens, estimateTokens } from '../base/tokens.ts';
import { wrapUntrusted } from '../base/untrusted.ts';
import type { AssistantMessage, Attachment, Message, Part, UserMessage } from '../chat/transcript.ts';

/** A result this short costs little, and is often the only record that an action worked. */
const KEPT_RESULT_CHARS = 300;
const LEFT_OUT = '(Left out to save room.)';
const CUT_OFF = '\n(The rest of this file did not fit.)';

/** The answer without the long results of its steps before `step`. */
export function withoutResults(answer: AssistantMessage, step = Number.POSITIVE_INFINITY): AssistantMessage {
  const parts = answer.parts.map((part) => {
    if (part.type !== 'tool' || !part.result || part.step >= step) return part;
    const { text, images, errorCode } = part.result;
    return text.length > KEPT_RESULT_CHARS || images
      ? { ...part, result: { text: LEFT_OUT, errorCode } }
      : part;
  });
  return { ...answer, parts };
}

/**
 * The transcript without the states of pages that came before the latest whole one. Each is dropped once and
 * then stays as it is, so a provider's cache holds up to the last but one.
 */
export function withoutOldStates(messages: Message[]): Message[] {
  const parts = messages.flatMap((message) => (message.role === 'assistant' ? message.parts : []));
  const latest = parts.findLastIndex((part) => part.type === 'tool' && part.result?.state?.whole);
  const last = parts[latest];
  // What the same step changed has yet to be read.
  const start = parts.findLastIndex(
    (part, at) => at < latest && (part.type !== 'tool' || last?.type !== 'tool' || part.step !== last.step),
  );
  const old = new Set(
    parts
      .slice(0, Math.max(latest, 0))
      .filter((part, at) => at <= start || (part.type === 'tool' && part.result?.state?.whole)),
  );
  const brief = (part: Part): Part => {
    if (part.type !== 'tool' || !part.result?.state || !old.has(part)) return part;
    const text = `${wrapUntrusted(part.result.state.gist)}\n(An old outline was dropped.)`;
    return part.result.text.length > text.length + KEPT_RESULT_CHARS
      ? { ...part, result: { ...part.result, text } }
      : part;
  };
  return messages.map((message) =>
    message.role === 'user' ? message : { ...message, parts: message.parts.map(brief) },
  );
}

/** Only what the user and the model said: no page text and no files. */
export function wordsOnly(message: Message): Message {
  if (message.role === 'assistant') return withoutResults(message);
  const attachments = message.attachments?.map(
    ({ name }): Attachment => ({ type: 'text', name, text: LEFT_OUT }),
  );
  return { ...message, attachments };
}

/** The size to which the largest items must be cut for all to fit. Infinite if they already do. */
export function fairShare(sizes: number[], budget: number): number {
  let room = budget;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = room / (sizes.length - index);
    if (size > share) return share;
    room -= size;
  }
  return Number.POSITIVE_INFINITY;
}

/** Returns the same prompt if its text files already fit. */
export function withFilesClipped(prompt: UserMessage, budgetTokens: number): UserMessage {
  const files = prompt.attachments ?? [];
  const share = fairShare(
    files.map((file) => (file.type === 'text' ? estimateTokens(file.text) : 0)),
    budgetTokens,
  );
  return Number.isFinite(share)
    ? { ...prompt, attachments: files.map((file) => clipped(file, share)) }
    : prompt;
}

function clipped(file: Attachment, tokens: number): Attachment {
  if (file.type !== 'text') return file;
  const text = clipToTokens(file.text, tokens);
  return text === file.text ? file : { ...file, text: text + CUT_OFF };
}
