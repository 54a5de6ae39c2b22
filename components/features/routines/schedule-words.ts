import cronstrue from 'cronstrue';

export const SCHEDULES = ['0 * * * *', '*/15 * * * *', '0 9 * * *', '0 9 * * 1-5', '0 9 * * 1'];

/** Empty for a line that is none. */
export function scheduleWords(line: string): string {
  try {
    return cronstrue.toString(line, { verbose: /^\d+ \d+ \* \* \*$/.test(line), use24HourTimeFormat: true });
  } catch {
    return '';
  }
}

export const timeWords = (at: number): string =>
  new Date(at).toLocaleString(undefined, {
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
  });
