import { afterEach, expect, test, vi } from 'vitest';
import { dueAt, nextAfter, timeZone } from './schedule.ts';

const HOUR = 3_600_000;
const at = (text) => new Date(text).getTime();
afterEach(() => vi.unstubAllEnvs());

test.each(['', '* * * * * *', '61 * * * *', '0 0 30 2 *', 'daily'])('%j is no schedule', (line) =>
  expect(nextAfter(line, Date.now())).toBeUndefined(),
);

test.each(['2031-03-29T12:00Z', '2031-10-25T12:00Z'])(
  'a night whose clocks change has one run, after %s',
  (noon) => {
    vi.stubEnv('TZ', 'Europe/Berlin');
    const first = nextAfter('30 2 * * *', at(noon));
    expect(first - at(noon)).toBeLessThan(24 * HOUR);
    expect(nextAfter('30 2 * * *', first + 1000) - first).toBeGreaterThan(22 * HOUR);
  },
);

test('a missed time stays due, a small step back repeats nothing, and a far one or a journey starts anew', () => {
  vi.stubEnv('TZ', 'UTC');
  const stored = { due: at('2031-03-04T09:00Z'), zone: timeZone() };
  const due = (now) => new Date(dueAt('0 9 * * *', stored, at(now))).toISOString().slice(0, 16);
  expect(due('2031-03-09T12:00Z')).toBe('2031-03-04T09:00');
  expect(due('2031-03-03T08:50Z')).toBe('2031-03-04T09:00');
  expect(due('2030-01-01T00:00Z')).toBe('2030-01-01T09:00');
  vi.stubEnv('TZ', 'Asia/Tokyo');
  expect(due('2031-03-03T12:00Z')).toBe('2031-03-04T00:00');
});
