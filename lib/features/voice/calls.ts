import { SidelongError } from '../../base/failure.ts';
import { newId } from '../../base/id.ts';
import type { CommandContext } from '../../host/command.ts';
import type { Host } from '../../host/host.ts';
import { seatOf } from '../../host/places.ts';
import { setStanding } from '../../tools/allowed-tabs.ts';
import { logEvent } from '../../tools/log.ts';
import { CONNECTING, type Desk, NO_CALL } from './call/protocol.ts';
import { offerTools, runTool } from './call-tools.ts';
import { dial, requireKey } from './dial.ts';
import { LiveCall, LOST, RECORD_KEY, recordSchema } from './live-call.ts';
import { voiceOptions } from './options.ts';

export async function startCall({ host, thread, tab }: CommandContext): Promise<void> {
  const access = await host.platform.voice?.();
  if (!access) throw new SidelongError('capability_unavailable', 'This site has not set up voice.');
  if (!access.clientSecret) await requireKey(host);
  const options = voiceOptions(await host.settings.read());
  if (host.call) throw new SidelongError('busy', 'A call is already live. Stop it first.');
  if (thread.controller) throw new SidelongError('busy', 'Stop the answer, or let it finish, before a call.');

  const home = host.threads.homeOf(thread) ?? seatOf(tab);
  const record = { id: newId(), conversationId: thread.state.conversation.id, home, tab, options };
  const call = new LiveCall(host, thread, access, record, CONNECTING);
  try {
    logEvent(call, { type: 'lifecycle', name: 'voice_started', tab_id: tab.id, url: tab.url });
    await call.save();
    // This also brings every view to the call.
    await setStanding(host, tab, 'allowed');
    if (call.signal.aborted) await call.end();
    else await access.line.start(call.id);
  } catch (error) {
    await call.end();
    throw error;
  }
}

/** Picks up a call that outlived the last host. Call it first, so that no view or command gets ahead of it. */
export function resumeCall(host: Host): Promise<void> {
  const { platform, threads } = host;
  return host.inTurn(async () => {
    const record = recordSchema.safeParse((await platform.sessionStore.get([RECORD_KEY]))[0]).data;
    const access = record && (await platform.voice?.());
    if (!record || !access) return;
    const state = await access.line.state(record.id).catch(() => null);
    if (!state) {
      access.showLive?.(false);
      host.notify(LOST);
      return platform.sessionStore.remove([RECORD_KEY]);
    }
    // A conversation is stored only with its first message.
    const thread =
      (await threads.find(record.home, record.conversationId)) ?? (await threads.current(record.home));
    const call = new LiveCall(host, thread, access, record, state);
    await call.save({ conversationId: thread.state.conversation.id });
    logEvent(call, { type: 'lifecycle', name: 'voice_resumed' });
  });
}

/** The live call, once a host that has just started has picked it up. */
export async function liveCall(host: Host, id?: string): Promise<LiveCall> {
  const call = host.call ?? (await host.inTurn(() => host.call));
  if (call instanceof LiveCall && (!id || id === call.id)) return call;
  throw new SidelongError(NO_CALL, 'The call has ended.');
}

export function deskOf(host: Host, callId: string): Desk {
  const call = (): Promise<LiveCall> => liveCall(host, callId);
  return {
    dial: async (offer) => dial(await call(), offer),
    report: async (report) => (await call()).report(report),
    listTools: async () => offerTools(await call()),
    runTool: async (exchangeId, part) => runTool(await call(), exchangeId, part),
    askForMicrophone: async () => (await call()).access.askForMicrophone?.(),
  };
}
