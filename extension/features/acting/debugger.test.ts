import { expect, onTestFinished, test, vi } from 'vitest';
import { sendToDebugger } from './debugger.ts';

test('the debugger leaves 20 s after its last use', async () => {
  const api = { attach: vi.fn(), sendCommand: vi.fn(), detach: vi.fn() };
  vi.stubGlobal('chrome', { debugger: api }).useFakeTimers();
  onTestFinished(() => void vi.unstubAllGlobals().useRealTimers());
  for (let use = 0; use < 2; use++) {
    await sendToDebugger({ id: 1 }, 'DOM.getDocument');
    await vi.advanceTimersByTimeAsync(19_999);
  }
  expect(api.detach).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(api.detach.mock.calls).toEqual([[{ tabId: 1 }]]);
});
