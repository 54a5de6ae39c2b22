import { attempt, SidelongError, toFailure } from '../../../lib/base/failure.ts';
import type { SendCommand } from '../../../lib/features/acting/debugger/trusted-input.ts';

/** Chrome shows a warning bar while a debugger is attached, so it leaves soon after its last use. */
const IDLE_MS = 20_000;

const leaving = new Map<number, ReturnType<typeof setTimeout>>();

export const sendToDebugger: SendCommand = async ({ id: tabId }, method, params) => {
  clearTimeout(leaving.get(tabId));
  try {
    // This fails when it is attached already. Any other cause fails the command too.
    const attached = await attempt(() => chrome.debugger.attach({ tabId }, '1.3'));
    // Only dialogs that open after this can be answered. It would wait for one that is open now.
    if (attached.ok) void attempt(() => chrome.debugger.sendCommand({ tabId }, 'Page.enable'));
    return await chrome.debugger.sendCommand({ tabId }, method, params);
  } catch (error) {
    throw new SidelongError('handler_failed', `The debugger refused: ${toFailure(error).message}`);
  } finally {
    const leave = (): void => {
      leaving.delete(tabId);
      void attempt(() => chrome.debugger.detach({ tabId }));
    };
    leaving.set(tabId, setTimeout(leave, IDLE_MS));
  }
};
