import { SidelongError } from '../../../base/failure.ts';
import { nestsDeeperThan, parseJson } from '../../../base/json.ts';

/** How deep the JSON of a workspace file may nest. Most code that walks a value recurses. */
export const MAX_NESTING = 100;
export const MEGABYTE = 1024 * 1024;
const MAX_FILE_BYTES = 16 * MEGABYTE;

export function assertSize(what: string, bytes: number, limit = MAX_FILE_BYTES): void {
  if (bytes <= limit) return;
  throw new SidelongError(
    'workspace_too_large',
    `${what} is ${(bytes / MEGABYTE).toFixed(1)} MB, above the limit of ${limit / MEGABYTE} MB.`,
  );
}

export function isBinary(text: string): boolean {
  return /[^\P{Cc}\t\n\r\f\x80-\x9f]/u.test(text.slice(0, 8192));
}

/** Undefined if the text is not JSON, or nests too deeply. */
export function parseFileJson(text: string): unknown {
  const value = parseJson(text.replace(/^\ufeff/, ''));
  return nestsDeeperThan(value, MAX_NESTING) ? undefined : value;
}

/** The lines that are not blank, numbered from 1. A line that is not JSON has no value. */
export function readLines(text: string): { line: number; value?: unknown }[] {
  return text
    .split(/\r\n?|\n/)
    .flatMap((line, i) => (line.trim() ? { line: i + 1, value: parseFileJson(line) } : []));
}
