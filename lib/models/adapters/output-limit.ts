import type { ModelCall } from './adapter.ts';

const ANSWER_TOKENS = 8192;
/** Thinking counts against the same limit as the answer, and newer models think unless they are told not to. */
const THINKING_TOKENS = { off: 0, low: 8192, medium: 24_576, high: 57_344 };

/** For providers that must be given a limit. */
export function outputLimit({ info, request, thinking }: ModelCall): number {
  const toThink = info.thinking === false ? 0 : THINKING_TOKENS[thinking ?? 'medium'];
  return Math.min((request.maxOutputTokens ?? ANSWER_TOKENS) + toThink, info.maxOutputTokens ?? Infinity);
}
