import { expect, onTestFinished, test, vi } from 'vitest';
import { stayAwake } from './stay-awake.ts';

test('a run calls Chrome every 20 s, and no longer than it lasts', () => {
  const getPlatformInfo = vi.fn();
  vi.useFakeTimers().stubGlobal('chrome', { runtime: { getPlatformInfo } });
  onTestFinished(() => vi.useRealTimers().unstubAllGlobals());
  const sleepAgain = stayAwake();
  vi.advanceTimersByTime(39_999);
  expect(getPlatformInfo).toHaveBeenCalledTimes(1);
  vi.advanceTimersByTime(1);
  sleepAgain();
  vi.advanceTimersByTime(60_000);
  expect(getPlatformInfo).toHaveBeenCalledTimes(2);
});
