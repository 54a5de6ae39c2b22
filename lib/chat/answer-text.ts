import type { AssistantMessage, Part } from './transcript.ts';

/** What later requests may hold. With no model, an answer's text is its results' own words. */
export function lastingParts({ parts, model }: AssistantMessage): Part[] {
  return !model && parts.some((part) => part.type === 'tool' && part.result?.once) ? [] : parts;
}

/** What an answer says, or what it reasoned, with a blank line between its steps. */
export function answerText({ parts }: AssistantMessage, type: 'text' | 'reasoning' = 'text'): string {
  return parts.flatMap((part) => (part.type === type ? part.text : [])).join('\n\n');
}
