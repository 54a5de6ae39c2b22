import { SidelongError } from '../../../base/failure.ts';
import { Call } from './call.ts';
import { type CallControls, type CallHost, NO_CALL } from './protocol.ts';

/** Holds this document's one call. */
export function createCallControls(callHostOf: (callId: string) => CallHost): CallControls {
  let held: { id: string; call: Call } | undefined;

  function call(): Call {
    if (!held) throw new SidelongError(NO_CALL, 'The call has ended.');
    return held.call;
  }

  return {
    start: async (id) => {
      held?.call.end();
      held = { id, call: new Call(callHostOf(id)) };
    },
    state: async (id) => (held?.id === id ? held.call.rejoin() : null),
    say: async (typed) => call().say(typed),
    mute: async (muted) => call().mute(muted),
    openMicrophone: async (ask) => call().openMicrophone(ask ? ['unasked', 'denied'] : []),
    stop: async () => call().end(),
  };
}
