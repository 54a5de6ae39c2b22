// @vitest-environment happy-dom
import { expect, test, vi } from 'vitest';
import { fakeClock } from '../../tests/support/clock.ts';
import { guardAgainstCover } from './cover-guard.ts';

test('a control works once the frame has been in plain sight for 600 ms', () => {
  fakeClock();
  let report: (entries) => void;
  vi.stubGlobal(
    'IntersectionObserver',
    class {
      constructor(listener) {
        report = listener;
      }
      observe() {}
    },
  );
  guardAgainstCover(() => {});
  report([{ isVisible: true, intersectionRatio: 1 }]);
  vi.advanceTimersByTime(599);
  expect(document.documentElement.dataset.sight).toBe('settling');
  vi.advanceTimersByTime(1);
  expect(document.documentElement.dataset.sight).toBe('clear');
});
