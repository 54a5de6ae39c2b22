import * as z from 'zod/mini';
import { serial } from '../../base/async.ts';
import { attempt, type Failure } from '../../base/failure.ts';
import type { Tab } from '../../base/tabs.ts';
import type { ThreadEvent } from '../../chat/state.ts';
import type { Prompt } from '../../chat/transcript.ts';
import type { Host, VoiceCall } from '../../host/host.ts';
import { tabSchema } from '../../host/protocol.ts';
import type { Thread } from '../../host/thread.ts';
import { voiceSchema } from '../../store/settings.ts';
import { logEvent } from '../../tools/log.ts';
import type { Report, VoiceAccess, VoiceState } from './call/protocol.ts';
import { eventsOf } from './exchanges.ts';
import type { VoiceOptions } from './options.ts';
import { sendTyped } from './typed.ts';

export const RECORD_KEY = 'voice-call';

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
  /** The authorized tab that was last used. */
  tab: tabSchema,
  /** As they were at the start, since changes apply to the next call. */
  options: z.required(voiceSchema),
});

type CallRecord = z.infer<typeof recordSchema>;

/** The host's half of a call. To the rest of the host it is one long run of its thread, which Stop aborts. */
export class LiveCall implements VoiceCall {
  readonly host: Host;
  readonly thread: Thread;
  readonly access: VoiceAccess;
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  readonly #letSleep?: () => void;
  /** Speech waits while a typed message is stored, since both claim the end of the transcript. */
  readonly #inTurn = serial();
  #record: CallRecord;
  #watchdog?: ReturnType<typeof setTimeout>;

  constructor(host: Host, thread: Thread, access: VoiceAccess, record: CallRecord, voice: VoiceState) {
    this.host = host;
    this.thread = thread;
    this.access = access;
    this.#record = record;
    this.#letSleep = host.platform.stayAwake?.();
    host.call = this;
    thread.controller = this.#controller;
    thread.apply({ type: 'run', run: {} }, { type: 'voice', voice });
    thread.listeners.add(this.#showQuestion);
    access.showLive?.(true);
    this.signal.addEventListener('abort', this.#hangUp);
    this.#expectReport();
  }

  get id(): string {
    return this.#record.id;
  }

  get tab(): Tab {
    return this.#record.tab;
  }

  get options(): VoiceOptions {
    return this.#record.options;
  }

  async aimAt(tab: Tab): Promise<void> {
    if (JSON.stringify(tab) !== JSON.stringify(this.tab)) await this.save({ tab });
  }

  switchModel(model: string): Promise<void> {
    return this.save({ options: { ...this.options, model } });
  }

  async save(fields: Partial<CallRecord> = {}): Promise<void> {
    this.#record = { ...this.#record, ...fields };
    if (this.host.call === this) await this.host.platform.sessionStore.set({ [RECORD_KEY]: this.#record });
  }

  say(prompt: Prompt, from: Tab): Promise<void> {
    return sendTyped(
      { host: this.host, thread: this.thread, tab: from },
      this.access.line,
      this.#inTurn,
      prompt,
    );
  }

  async report({ state, updates, log, notices, ended }: Report): Promise<void> {
    const { host, thread } = this;
    this.#expectReport();
    await this.#inTurn(() => {
      for (const update of updates) thread.apply(...eventsOf(update, thread.state.conversation, this.tab));
    });
    if (!ended && host.call === this) thread.apply({ type: 'voice', voice: state });
    for (const entry of log) logEvent(this, entry);
    for (const notice of notices) host.notify(notice);
    await thread.flush();
    if (ended) await this.end();
  }

  async end(failure?: Failure): Promise<void> {
    const { host, thread } = this;
    if (host.call !== this) return;
    host.call = undefined;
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
    thread.apply({ type: 'voice' }, { type: 'run', run: null });
    logEvent(this, { type: 'lifecycle', name: 'voice_ended' });
    if (failure) host.notify(failure);
    this.access.showLive?.(false);
    this.#letSleep?.();
    await Promise.all([host.platform.sessionStore.remove([RECORD_KEY]), thread.flush()]);
    await host.changed('history');
  }

  /** The call then ends with its last report, which may hold its last words. */
  readonly #hangUp = (): void => void this.access.line.stop().catch(() => this.end());

  readonly #showQuestion = (event: ThreadEvent): void => {
    if (event.type === 'run' && event.run?.question) void attempt(() => this.access.showQuestion?.(this.tab));
  };

  #expectReport(): void {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.end(LOST), LOST_AFTER_MS);
  }
}
