import { dig, nestsDeeperThan, parseJson, textOf } from '../../lib/base/json.ts';
import { unwrapUntrusted } from '../../lib/base/untrusted.ts';
import type { ToolResult } from '../../lib/chat/transcript.ts';
import type { ToolCard } from '../view/features.tsx';

// Calls and results are written for a model. These reword them for a person.

/** Deeper JSON would be mostly indentation, and in the end overflow the stack. */
const MAX_LEVELS = 20;

/** The user's own refusal, and the calls that were dropped with it, are no failures. */
const REFUSED = ['denied', 'skipped'];

export function hasFailed(result?: ToolResult): boolean {
  return Boolean(result?.errorCode && !REFUSED.includes(result.errorCode));
}

function shown(value: unknown, text: string): string {
  if (typeof value === 'string') return value;
  return value === undefined || nestsDeeperThan(value, MAX_LEVELS) ? text : JSON.stringify(value, null, 2);
}

/** JSON with a line for each field. Other text stays as it is. */
export const inLines = (text: string): string => shown(parseJson(text), text);

export const resultText = (result: ToolResult): string => inLines(unwrapUntrusted(result.text));

export const failureText = (result: ToolResult): string =>
  textOf(dig(result.details, 'message')) ?? unwrapUntrusted(result.text);

/** What a tool that the user ran gave. */
export function valueText(result: ToolResult, { value = (details) => details }: ToolCard = {}): string {
  return result.details === undefined ? resultText(result) : shown(value(result.details), resultText(result));
}
