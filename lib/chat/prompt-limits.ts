import { SidelongError } from '../base/failure.ts';
import { jsonBytes } from '../base/json.ts';
import type { ThreadState } from './state.ts';
import type { Prompt } from './transcript.ts';

export const PROMPT_LIMITS = { characters: 1_000_000, files: 10, attachedCharacters: 8_000_000 };

export function checkLimits({ text, attachments = [] }: Prompt): void {
  if (text.length > PROMPT_LIMITS.characters) {
    throw new SidelongError('invalid_input', 'The message is longer than the limit of a million characters.');
  }
  if (attachments.length > PROMPT_LIMITS.files) {
    throw new SidelongError('too_many_files', `A message can hold at most ${PROMPT_LIMITS.files} files.`);
  }
  if (JSON.stringify(attachments).length > PROMPT_LIMITS.attachedCharacters) {
    throw new SidelongError('invalid_input', 'The files of one message can hold at most 8 MB together.');
  }
}

/** A view gets a conversation in one message, and Chrome carries 64 MB at most. The rest is room for the answer. */
const CONVERSATION_BYTES = 40_000_000;

export function checkRoom(
  { conversation, queue }: Pick<ThreadState, 'conversation' | 'queue'>,
  prompt: Prompt,
): void {
  if (jsonBytes([...conversation.messages, ...queue, prompt]) <= CONVERSATION_BYTES) return;
  throw new SidelongError('invalid_input', 'A conversation can hold at most 40 MB. Send this in a new chat.');
}
