import type { AssistantMessage } from './transcript.ts';

/** What an answer says, or what it reasoned, with a blank line between its steps. */
export function answerText({ parts }: AssistantMessage, type: 'text' | 'reasoning' = 'text'): string {
  return parts.flatMap((part) => (part.type === type ? part.text : [])).join('\n\n');
}
