import { untilAborted } from '../../base/async.ts';
import { attempt, SidelongError } from '../../base/failure.ts';
import { originOf } from '../../base/site.ts';
import type { Tab } from '../../base/tabs.ts';
import { answerText } from '../../chat/answer-text.ts';
import { checkLimits } from '../../chat/prompt-limits.ts';
import type { ThreadEvent } from '../../chat/state.ts';
import type { Host } from '../../host/host.ts';
import { submit } from '../../host/run.ts';
import type { Thread } from '../../host/thread.ts';
import type { PlannedCall } from '../../tools/tool.ts';
import type { CallQueue } from './call-queue.ts';
import type { Peer } from './peer.ts';
import type { AgentEvent } from './protocol.ts';

function whenIdle(thread: Thread): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (thread.state.run) return;
      thread.listeners.delete(check);
      resolve();
    };
    thread.listeners.add(check);
    check();
  });
}

/** Lets the bridge talk to Sidelong's assistant. It reaches only conversations that it began, never the user's. */
export class AgentControl {
  readonly #host: Host;
  readonly #peer: Peer;
  readonly #calls: CallQueue;
  readonly #showView: (tab: Tab) => void;
  /** By tab, the conversation that the bridge began there, and the messages that it sent. */
  readonly #begun = new Map<number, { conversationId: string; promptIds: string[] }>();

  constructor(host: Host, peer: Peer, calls: CallQueue, showView: (tab: Tab) => void) {
    this.#host = host;
    this.#peer = peer;
    this.#calls = calls;
    this.#showView = showView;
  }

  planStart(tab: Tab): PlannedCall {
    return {
      effect: { access: 'observe', tab, summary: 'Open a new conversation beside this tab' },
      run: async () => {
        await this.#open(tab);
        this.#showView(tab);
        const model = (await this.#host.chosenModel())?.choice.id ?? null;
        return { details: { started: true, text_only: true, model } };
      },
    };
  }

  /** It spends the user's credit and speaks in the user's place, so it needs a yes or a grant. */
  planMessage(tab: Tab, { text, mode }: { text: string; mode?: string }, signal: AbortSignal): PlannedCall {
    checkLimits({ text });
    return {
      effect: {
        access: 'act',
        tab,
        summary: 'Send the assistant a message in your name',
        sends: { to: originOf(tab.url), text },
      },
      run: async () => {
        const thread = await this.#open(tab);
        if (thread.controller && mode !== 'interrupt') {
          throw new SidelongError(
            'busy',
            'The assistant is still answering. Wait for it, or use the mode "interrupt".',
          );
        }
        thread.stop();
        await untilAborted(whenIdle(thread), signal);
        this.#forward(thread, tab);
        const at = thread.state.conversation.messages.length;
        await submit({ text }, { host: this.#host, thread, tab });
        const prompt = thread.state.conversation.messages[at];
        if (prompt) this.#begun.get(tab.id)?.promptIds.push(prompt.id);
        return { details: { sent: true } };
      },
    };
  }

  planStop(tab: Tab): PlannedCall {
    return {
      run: async () => {
        const thread = await this.#own(tab);
        const stopped = Boolean(thread?.controller);
        thread?.stop();
        return { details: { stopped } };
      },
    };
  }

  planClear(tab: Tab): PlannedCall {
    return {
      run: async () => {
        (await this.#own(tab))?.stop();
        this.#begun.delete(tab.id);
        return { details: { cleared: true } };
      },
    };
  }

  async #own(tab: Tab): Promise<Thread | undefined> {
    const host = this.#host;
    const shown = await host.inTurn(() => host.threadFor(tab));
    return this.#isOwn(shown, tab) ? shown : undefined;
  }

  /** A conversation becomes the user's once they write or start a call in it. */
  #isOwn({ state: { conversation, live, queue } }: Thread, tab: Tab): boolean {
    const begun = this.#begun.get(tab.id);
    if (live || queue.length || conversation.id !== begun?.conversationId) return false;
    return conversation.messages.every(({ role, id }) => role !== 'user' || begun.promptIds.includes(id));
  }

  async #open(tab: Tab): Promise<Thread> {
    const host = this.#host;
    const shown = await host.inTurn(() => host.threadFor(tab));
    if (this.#isOwn(shown, tab)) return shown;
    // Opening another would end a private chat, or hide a running answer and its questions.
    if (shown.state.private || shown.controller) {
      throw new SidelongError('busy', 'The user has a private chat or a running answer beside this tab.');
    }
    const thread = await host.open(tab, { private: false });
    this.#begun.set(tab.id, { conversationId: thread.state.conversation.id, promptIds: [] });
    return thread;
  }

  /** Sends the events of the next answer, and no later one. */
  #forward(thread: Thread, tab: Tab): void {
    const emit = (kind: string, payload: AgentEvent['payload']): void =>
      void attempt(() =>
        this.#peer.request('agent.event', { kind, payload: { ...payload, tab_id: tab.id } }),
      );
    const at = thread.state.conversation.messages.length + 1;
    const listener = (event: ThreadEvent): void => {
      if (event.type === 'part' && event.part.type === 'tool' && event.part.result) {
        const { origins = [], frameOrigins = [] } = event.part.result;
        void attempt(() => this.#calls.hold({ origins, frameOrigins }));
        if (!event.part.prefetched) emit('tool', { name: event.part.name, ok: !event.part.result.errorCode });
      }
      if (event.type !== 'run') return;
      if (event.run?.question) {
        this.#showView(tab);
        emit('approval', { waiting: true });
      }
      const answer = thread.state.conversation.messages[at];
      // The run itself goes on if the user has queued a message.
      if (answer?.role !== 'assistant' || answer.status === 'streaming') return;
      thread.listeners.delete(listener);
      const text = answerText(answer);
      if (text) emit('transcript', { role: 'assistant', text });
      // A provider's own words can quote part of a key.
      emit('lifecycle', { status: answer.status, code: answer.failure?.code });
    };
    thread.listeners.add(listener);
  }
}
