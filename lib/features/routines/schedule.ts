import { Cron } from 'croner';

const DAY_MS = 86_400_000;

/** When a five-field cron line next falls due, in the computer's time zone. Undefined if it never does, or is none. */
export function nextAfter(schedule: string, time: number): number | undefined {
  if (schedule.trim().split(/\s+/).length !== 5) return undefined;
  try {
    return new Cron(schedule).nextRun(new Date(time))?.getTime();
  } catch {
    return undefined;
  }
}

export const timeZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** A stored time holds, unless the zone has changed or the clock was set far back. A small step back repeats no run. */
export function dueAt(
  schedule: string,
  stored: { due?: number; zone?: string },
  now: number,
): number | undefined {
  const next = nextAfter(schedule, now);
  const { due = next } = stored;
  if (due === undefined || next === undefined || due <= now) return due;
  return stored.zone !== timeZone() || due - next > DAY_MS ? next : due;
}
