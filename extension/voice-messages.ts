import type { Desk } from '../lib/features/voice/call/protocol.ts';

/** From the offscreen document to the worker. Sending it starts a worker that Chrome has stopped. */
export interface DeskCall {
  type: 'voice.desk';
  callId: string;
  method: keyof Desk;
  args: unknown[];
}

/** From the page that asks for the microphone, once the user has answered. */
export interface MicrophoneAnswered {
  type: 'voice.microphone';
}
