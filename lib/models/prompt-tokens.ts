import type { ModelRequest } from './model.ts';

const CHARS_PER_TOKEN = 4;

/** The size of a prompt's text if it is English prose. Most other text takes more. */
export function promptTokens({ system, messages }: ModelRequest): number {
  return messages.reduce((sum, { text }) => sum + text.length, system.length) / CHARS_PER_TOKEN;
}
