import type { AssistantMessage, Message, Part } from '../chat/transcript.ts';

// A Retry or an edit takes the place of an answer only once it has something to show for it.

const isModelCall = (part: Part): boolean => part.type === 'tool' && !part.prefetched;

/** A retry goes on after the model's last tool call, so that no action happens twice. */
export function throughLastCall(parts: Part[], prefetchedToo = false): Part[] {
  return parts.slice(0, parts.findLastIndex(prefetchedToo ? ({ type }) => type === 'tool' : isModelCall) + 1);
}

const afterLastCall = (parts: Part[]): Part[] => parts.slice(throughLastCall(parts).length);

/** Whether it says anything after its last call. */
export const concludes = ({ parts }: AssistantMessage): boolean =>
  afterLastCall(parts).some((part) => part.type === 'text' && part.text.trim());

/** What to show of a retry that did not finish: the calls that it made, and the words of the `earlier` answer. */
function withEarlier(answer: AssistantMessage, earlier: AssistantMessage): AssistantMessage {
  const calls = throughLastCall(answer.parts);
  const wentOn = calls.filter(isModelCall).length > earlier.parts.filter(isModelCall).length;
  if (!concludes(earlier) && (wentOn || concludes(answer))) return answer;
  if (!wentOn) return { ...answer, parts: earlier.parts, model: earlier.model, linkBase: earlier.linkBase };
  const step = (calls.at(-1)?.step ?? 0) + 1;
  const words = afterLastCall(earlier.parts).filter(({ type }) => type !== 'replay');
  return { ...answer, parts: [...calls, ...words.map((part) => ({ ...part, step }))] };
}

/** The transcript as it is to stand if its last answer never finishes. An edit then follows what it `replaced`. */
export function ifUnfinished(
  messages: Message[],
  replaced: Message[],
  earlier?: AssistantMessage,
): Message[] {
  const answer = messages.at(-1);
  if (earlier && answer?.role === 'assistant') return messages.with(-1, withEarlier(answer, earlier));
  return messages.toSpliced(-2, 0, ...replaced);
}
