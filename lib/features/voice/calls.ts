import { SidelongError } from '../../base/failure.ts';
import { newId } from '../../base/id.ts';
import type { CommandContext } from '../../host/command.ts';
import type { Host } from '../../host/host.ts';
import { chatPlaceOf } from '../../host/places.ts';
import { logInThread } from '../../host/thread-caller.ts';
import { setStanding } from '../../tools/allowed-tabs.ts';
import { type CallHost, CONNECTING, NO_CALL } from './call/protocol.ts';
import { offerTools, runTool } from './call-tools.ts';
import { dial, requireKey } from './dial.ts';
import { LiveCall, LOST, recordSchema } from './live-call.ts';
import { voiceOptions } from './options.ts';
import { RECORD_KEY } from './record-key.ts';

export async function startCall({ host, thread, tab }: CommandContext): Promise<void> {
  const access = await host.feature('voice').access();
  if (!access.clientSecret) await requireKey(host);
  const options = voiceOptions(await host.settings.read());
  if (host.live) throw new SidelongError('busy', 'A call is already live. Stop it first.');
  if (thread.controller) throw new SidelongError('busy', 'Stop the answer, or let it finish, before a call.');

  const home = host.threads.homeOf(thread) ?? chatPlaceOf(tab);
  const record = { id: newId(), conversationId: thread.state.conversation.id, home, tab, options };
  const call = new LiveCall(host, thread, access, record, CONNECTING);
  try {
    const url = (await host.mayRead(tab.url)) ? tab.url : undefined;
    logInThread(call, { type: 'lifecycle', name: 'voice_started', tab_id: tab.id, url });
    await call.save();
    // This also brings every view to the call.
    await setStanding(host, tab, 'allowed');
    if (call.signal.aborted) await call.end();
    else await access.controls.start(call.id);
  } catch (error) {
    await call.end();
    throw error;
  }
}

export async function pickUp(host: Host, stored: unknown): Promise<void> {
  const { sessionStore, threads } = host;
  const record = recordSchema.safeParse(stored).data;
  if (!record) return;
  const access = await host.feature('voice').access();
  const state = await access.controls.state(record.id).catch(() => null);
  if (!state) {
    access.showLive?.(false);
    host.notify(LOST);
    return sessionStore.remove([RECORD_KEY]);
  }
  // A conversation is stored only with its first message.
  const thread =
    (await threads.find(record.home, record.conversationId)) ?? (await threads.current(record.home));
  const call = new LiveCall(host, thread, access, record, state);
  await call.save({ conversationId: thread.state.conversation.id });
  logInThread(call, { type: 'lifecycle', name: 'voice_resumed' });
}

/** The live call, once a host that has just started has picked it up. */
export async function liveCall(host: Host, id?: string): Promise<LiveCall> {
  const call = host.live ?? (await host.inTurn(() => host.live));
  if (call instanceof LiveCall && (!id || id === call.id)) return call;
  throw new SidelongError(NO_CALL, 'The call has ended.');
}

export function callHostOf(host: Host, callId: string): CallHost {
  const call = (): Promise<LiveCall> => liveCall(host, callId);
  return {
    dial: async (offer) => dial(await call(), offer),
    sync: async (sync) => (await call()).sync(sync),
    listTools: async () => offerTools(await call()),
    runTool: async (exchangeId, part) => runTool(await call(), exchangeId, part),
    askForMicrophone: async () => (await call()).access.askForMicrophone?.(),
  };
}
