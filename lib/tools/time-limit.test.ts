import { expect, onTestFinished, test, vi } from 'vitest';
import { sleep } from '../base/async.ts';
import { TimeLimit } from './time-limit.ts';

test("a step's wait for the user stops its own clock and its caller's", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const action = new TimeLimit({ name: 'action', timeoutMs: 1000 }, new AbortController());
  await vi.advanceTimersByTimeAsync(600);
  const step = new TimeLimit({ name: 'step', timeoutMs: 5000 }, action);
  void step.pausedFor(() => sleep(60_000));
  await vi.advanceTimersByTimeAsync(60_399);
  expect(step.signal.aborted).toBe(false);
  await vi.advanceTimersByTimeAsync(1);
  expect(step.signal.reason).toMatchObject({ code: 'timeout', message: 'action did not finish within 1 s.' });
});
