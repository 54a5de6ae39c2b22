import { type Outcome, unwrap } from '../../../lib/base/failure.ts';
import { createLine } from '../../../lib/features/voice/call/line.ts';
import type { Desk } from '../../../lib/features/voice/call/protocol.ts';
import type { DeskCall } from '../../voice-messages.ts';

function deskInWorker(callId: string): Desk {
  async function ask<T>(method: keyof Desk, ...args: unknown[]): Promise<T> {
    return unwrap(
      await chrome.runtime.sendMessage<DeskCall, Outcome<T>>({ type: 'voice.desk', callId, method, args }),
    );
  }
  return {
    dial: (offer) => ask('dial', offer),
    report: (report) => ask('report', report),
    listTools: () => ask('listTools'),
    runTool: (exchangeId, call) => ask('runTool', exchangeId, call),
    askForMicrophone: () => ask('askForMicrophone'),
  };
}

export const { start, state, say, mute, openMicrophone, stop } = createLine(deskInWorker);
