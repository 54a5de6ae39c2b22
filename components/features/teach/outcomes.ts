import type { RowResult, Sheet } from '../../../lib/features/teach/replay/sheets.ts';
import type { teachStrings } from './strings.ts';

export type Outcome = 'done' | 'ran' | 'failed' | 'stopped' | 'unsent' | 'running' | 'waiting' | 'skipped';

/** `isLive` while a run works through the table. Otherwise a row that is under way was cut off. */
export function outcomeOf(result: RowResult | null | undefined, isLive: boolean): Outcome {
  if (!result) return isLive ? 'waiting' : 'skipped';
  if (result.status === 'running') return isLive ? 'running' : 'unsent';
  if (result.status === 'pressed') return isLive ? 'running' : 'stopped';
  return result.status;
}

/** The site cannot have taken it. */
export const isSafeToRetry = (result: RowResult | null): boolean =>
  result?.status === 'running' || (result?.status === 'failed' && !result.unsure);

export function outcomeWords(
  result: RowResult | null | undefined,
  isLive: boolean,
  strings: typeof teachStrings,
): string {
  const words = [strings[`teachResult_${outcomeOf(result, isLive)}`], result?.message]
    .filter(Boolean)
    .join(': ');
  return result?.unsure ? `${words} ${strings.teachUnsure}` : words;
}

/** With a header, and for a run, its results' columns and each row's outcome. */
export function gridOf(
  { columns, rows, run }: Sheet,
  isLive: boolean,
  strings: typeof teachStrings,
): string[][] {
  if (!run) return [columns, ...rows];
  const outputs = [...new Set(run.results.flatMap((result) => Object.keys(result?.outputs ?? {})))];
  const more = (result?: RowResult | null): string[] => [
    ...outputs.map((name) => result?.outputs?.[name] ?? ''),
    outcomeWords(result, isLive, strings),
  ];
  return [
    [...columns, ...outputs, strings.teachResult],
    ...rows.map((row, at) => [...row, ...more(run.results[at])]),
  ];
}
