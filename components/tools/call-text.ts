import { dig, nestsDeeperThan, parseJson, textOf } from '../../lib/base/json.ts';
import { unwrapUntrusted } from '../../lib/base/untrusted.ts';
import type { ToolPart, ToolResult } from '../../lib/chat/transcript.ts';

// Calls and results are written for a model. These reword them for a person.

/** A stored action's failure ends in a line of JSON for the model, which the unfolded call still shows. */
const DETAILS = /\n\{"code".*/;

/** Deeper JSON would be mostly indentation, and in the end overflow the stack. */
const MAX_LEVELS = 20;

/** The user's own refusal, and the calls that were dropped with it, are no failures. */
const REFUSED = ['denied', 'skipped'];

export function hasFailed(result?: ToolResult): boolean {
  return Boolean(result?.errorCode && !REFUSED.includes(result.errorCode));
}

/** All stored actions run through one tool, whose name would say nothing. */
export function nameOf({ name, arguments: args }: ToolPart): string {
  return (name === 'actions.site' && textOf(dig(parseJson(args), 'action'))) || name;
}

function shown(value: unknown, text: string): string {
  if (typeof value === 'string') return value;
  return value === undefined || nestsDeeperThan(value, MAX_LEVELS) ? text : JSON.stringify(value, null, 2);
}

/** JSON with a line for each field. Other text stays as it is. */
export const inLines = (text: string): string => shown(parseJson(text), text);

export const resultText = (result: ToolResult): string => inLines(unwrapUntrusted(result.text));

export const failureText = (result: ToolResult): string => unwrapUntrusted(result.text).replace(DETAILS, '');

/** A stored action's own value, without the envelope around it. */
export function valueText(result: ToolResult): string {
  const text = unwrapUntrusted(result.text);
  const whole = parseJson(text);
  const value = dig(whole, 'primitive') && !dig(whole, 'warnings') ? (dig(whole, 'value') ?? whole) : whole;
  return shown(value, text);
}
