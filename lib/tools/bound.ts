import { clipToTokens, estimateTokens } from '../base/tokens.ts';
import { defuse, wrapUntrusted } from '../base/untrusted.ts';
import type { ToolResult } from '../chat/transcript.ts';
import type { ToolOutput } from './tool.ts';

/** However large the model's context, one result must leave room for the steps that follow. */
export const MAX_RESULT_TOKENS = 24_000;
const MAX_ERROR_TOKENS = 2000;
const MAX_IMAGES = 4;
const MAX_IMAGE_CHARS = 5_000_000;
const IMAGE = /^data:image\/(?:png|jpeg|gif|webp);base64,/;

/** Details that are small enough to store. Without them, views show the bounded text. */
export function boundDetails({ details, errorCode }: ToolOutput, budgetTokens: number): unknown {
  const limit = errorCode ? MAX_ERROR_TOKENS : budgetTokens;
  return estimateTokens(JSON.stringify(details) ?? '') <= limit ? details : undefined;
}

/** What the model and the transcript get of a tool's output. A reading comes already fitted and wrapped. */
export function boundResult(
  { content, details, images, ...result }: ToolOutput,
  budgetTokens: number,
): ToolResult {
  const whole = content ?? JSON.stringify(details) ?? '';
  if (result.source) return { ...result, text: whole };
  const kept = clipToTokens(
    whole,
    Math.min(budgetTokens, result.errorCode ? MAX_ERROR_TOKENS : MAX_RESULT_TOKENS),
  );
  const shown = images
    ?.filter((image) => image.length <= MAX_IMAGE_CHARS && IMAGE.test(image))
    .slice(0, MAX_IMAGES);
  const text = [
    result.untrusted ? wrapUntrusted(kept) : defuse(kept),
    kept.length < whole.length && `(Cut after ${kept.length} of ${whole.length} characters. Ask for less.)`,
    shown?.length !== images?.length && '(Images were left out: too many, too large or of another type.)',
  ];
  return { ...result, text: text.filter(Boolean).join('\n'), ...(shown?.length && { images: shown }) };
}
