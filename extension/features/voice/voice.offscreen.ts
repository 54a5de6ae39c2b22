import { remote } from '../../../lib/base/calls.ts';
import { createCallControls } from '../../../lib/features/voice/call/controls.ts';
import type { CallHost } from '../../../lib/features/voice/call/protocol.ts';
import { exchangeWith } from '../../chrome/services.ts';
import type { VoiceService } from './feature.ts';

const worker = remote<VoiceService>(exchangeWith('voice-host'));

export const { start, state, say, mute, openMicrophone, stop } = createCallControls((callId) =>
  remote<CallHost>((request) => worker.ask(callId, request)),
);
