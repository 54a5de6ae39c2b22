import * as z from 'zod/mini';
import { serial } from '../../base/async.ts';
import { attempt, type Failure } from '../../base/failure.ts';
import { type Tab, tabSchema } from '../../base/tabs.ts';
import type { ThreadEvent } from '../../chat/state.ts';
import type { Prompt } from '../../chat/transcript.ts';
import type { Host, LiveRun } from '../../host/host.ts';
import type { Thread } from '../../host/thread.ts';
import { logInThread } from '../../host/thread-caller.ts';
import { TurnRecord } from '../../tools/turn-record.ts';
import type { CallSync, VoiceAccess, VoiceState } from './call/protocol.ts';
import { eventsOf } from './exchanges.ts';
import type { VoiceOptions } from './options.ts';
import { voiceSchema } from './options-schema.ts';
import { RECORD_KEY } from './record-key.ts';
import { sendTyped } from './typed.ts';

/** Several of the call's heartbeats. */
const LOST_AFTER_MS = 45_000;

export const LOST: Failure = {
  code: 'voice_dropped',
  message: 'The browser ended the call. Start voice again to go on.',
};

/** What a restarted host needs to pick the call up. It is kept in `sessionStore`. */
export const recordSchema = z.object({
  id: z.string(),
  conversationId: z.string(),
  home: z.object({ shelf: z.string(), incognito: z.boolean() }),
  /** The tab that the call is about. */
  tab: tabSchema,
  /** As they were at the start, since changes apply to the next call. */
  options: z.required(voiceSchema),
});

type CallRecord = z.infer<typeof recordSchema>;

/** The host's half of a call. To the rest of the host it is one long run of its thread, which Stop aborts. */
export class LiveCall implements LiveRun {
  readonly host: Host;
  readonly thread: Thread;
  readonly access: VoiceAccess;
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  readonly record = new TurnRecord();
  readonly #letSleep: () => void;
  /** Speech waits while a typed message is stored, since both claim the end of the transcript. */
  readonly #inTurn = serial();
  #saved: CallRecord;
  #watchdog?: ReturnType<typeof setTimeout>;

  constructor(host: Host, thread: Thread, access: VoiceAccess, record: CallRecord, voice: VoiceState) {
    this.host = host;
    this.thread = thread;
    this.access = access;
    this.#saved = record;
    // A call lasts for many pages.
    this.record.workTabId = record.tab.id;
    this.#letSleep = host.stayAwake();
    host.live = this;
    thread.controller = this.#controller;
    thread.apply({ type: 'run', run: {} }, { type: 'live', live: { ...voice, tab: record.tab } });
    thread.listeners.add(this.#showQuestion);
    access.showLive?.(true);
    this.signal.addEventListener('abort', this.#hangUp);
    this.#expectSync();
  }

  get id(): string {
    return this.#saved.id;
  }

  get tab(): Tab {
    return this.#saved.tab;
  }

  get options(): VoiceOptions {
    return this.#saved.options;
  }

  async aimAt(tab: Tab): Promise<void> {
    if (JSON.stringify(tab) === JSON.stringify(this.tab)) return;
    this.record.workTabId = tab.id;
    await this.save({ tab });
    const { live } = this.thread.state;
    if (live) this.thread.apply({ type: 'live', live: { ...live, tab } });
  }

  switchModel(model: string): Promise<void> {
    return this.save({ options: { ...this.options, model } });
  }

  async save(fields: Partial<CallRecord> = {}): Promise<void> {
    this.#saved = { ...this.#saved, ...fields };
    if (this.host.live === this) await this.host.sessionStore.set({ [RECORD_KEY]: this.#saved });
  }

  say(prompt: Prompt, from: Tab): Promise<void> {
    return sendTyped(
      { host: this.host, thread: this.thread, tab: from },
      this.access.controls,
      this.#inTurn,
      prompt,
    );
  }

  async sync({ state, updates, log, notices, ended }: CallSync): Promise<void> {
    const { host, thread } = this;
    this.#expectSync();
    await this.#inTurn(() => {
      for (const update of updates) thread.apply(...eventsOf(update, thread.state.conversation, this.tab));
    });
    if (!ended && host.live === this) thread.apply({ type: 'live', live: { ...state, tab: this.tab } });
    for (const entry of log) logInThread(this, entry);
    for (const notice of notices) host.notify(notice);
    await thread.flush();
    if (ended) await this.end();
  }

  async end(failure?: Failure): Promise<void> {
    const { host, thread } = this;
    if (host.live !== this) return;
    host.live = undefined;
    clearTimeout(this.#watchdog);
    this.signal.removeEventListener('abort', this.#hangUp);
    thread.stop();
    thread.controller = undefined;
    thread.listeners.delete(this.#showQuestion);
    const { messages } = thread.state.conversation;
    for (const { id: messageId } of messages.filter(
      (each) => each.role === 'assistant' && each.status === 'streaming',
    )) {
      thread.apply({ type: 'amend', messageId, fields: { status: 'interrupted' } });
    }
    thread.apply({ type: 'live' }, { type: 'run', run: null });
    logInThread(this, { type: 'lifecycle', name: 'voice_ended' });
    if (failure) host.notify(failure);
    this.access.showLive?.(false);
    this.#letSleep();
    await Promise.all([host.sessionStore.remove([RECORD_KEY]), thread.flush()]);
    await host.changed('history');
  }

  /** The call then ends with its last sync, which may hold its last words. */
  readonly #hangUp = (): void => void this.access.controls.stop().catch(() => this.end());

  readonly #showQuestion = (event: ThreadEvent): void => {
    if (event.type === 'run' && event.run?.question) void attempt(() => this.access.showQuestion?.(this.tab));
  };

  #expectSync(): void {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.end(LOST), LOST_AFTER_MS);
  }
}
