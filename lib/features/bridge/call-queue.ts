import * as z from 'zod/mini';
import { serial, untilAborted } from '../../base/async.ts';
import { SidelongError } from '../../base/failure.ts';
import type { Tab } from '../../base/tabs.ts';
import type { Host } from '../../host/host.ts';
import { Thread } from '../../host/thread.ts';
import { MAX_RESULT_TOKENS } from '../../tools/bound.ts';
import type { ToolContext } from '../../tools/tool.ts';
import { noteOrigins, turnRecord } from '../../tools/turn-record.ts';
import { BRIDGE_TOPIC } from './status.ts';

const MAX_WAITING = 32;
/** The bridge cannot see an agent's turns, so one ends after this long without a call. */
const TURN_IDLE_MS = 60_000;
const HELD_KEY = 'bridge:held';

/** No message was sent from any tab, so none is the conversation's own, where reading would be free. */
const NO_TAB: Tab = { id: -1, windowId: -1, url: '', title: '', incognito: false };

const heldSchema = z.object({
  session: z.string(),
  origins: z.array(z.string()),
  frameOrigins: z.array(z.string()),
});

type Held = Omit<z.infer<typeof heldSchema>, 'session'>;
export type ContextFor = (tab?: Tab) => ToolContext;

/** Runs the bridge's calls one at a time, as a conversation with no transcript and no shelf. */
export class CallQueue {
  readonly thread = new Thread(
    { id: 'bridge', shelf: 'bridge', title: '', createdAt: 0, updatedAt: 0, pinned: false, messages: [] },
    async () => true,
  );
  using?: string;
  readonly #host: Host;
  readonly #session: string;
  readonly #inTurn = serial();
  #waiting = 0;
  #idleTimer?: ReturnType<typeof setTimeout>;
  #tab?: Tab;

  constructor(host: Host, session: string, showView: (tab?: Tab) => void) {
    this.#host = host;
    this.#session = session;
    this.thread.listeners.add(() => {
      void host.changed(BRIDGE_TOPIC);
      if (this.thread.state.run?.question) showView(this.#tab);
    });
  }

  /** Ends the running call and those that wait, and withdraws the turn's yeses. */
  stop(): void {
    clearTimeout(this.#idleTimer);
    this.thread.controller?.abort(
      new SidelongError('stopped', 'The user stopped this call. It may or may not have taken effect.'),
    );
    this.thread.controller = undefined;
  }

  async run<T>(
    name: string,
    cancelled: AbortSignal,
    work: (contextFor: ContextFor) => Promise<T>,
  ): Promise<T> {
    if (this.#waiting >= MAX_WAITING) {
      throw new SidelongError('queue_full', `At most ${MAX_WAITING} calls can wait for their turn.`);
    }
    clearTimeout(this.#idleTimer);
    this.thread.controller ??= new AbortController();
    const signal = AbortSignal.any([this.thread.controller.signal, cancelled]);
    this.#waiting++;
    try {
      return await this.#inTurn(() => this.#perform(name, signal, work));
    } finally {
      if (!--this.#waiting && this.thread.controller)
        this.#idleTimer = setTimeout(() => this.stop(), TURN_IDLE_MS);
    }
  }

  /** The agent remembers what it has read through turns and reconnections, so the record of origins does too. */
  hold({ origins, frameOrigins }: Held): Promise<void> {
    return this.#host.platform.sessionStore.update([HELD_KEY], ([stored]) => {
      const before = this.#held(stored);
      const held = {
        origins: [...new Set([...before.origins, ...origins])],
        frameOrigins: [...new Set([...before.frameOrigins, ...frameOrigins])],
      };
      return { [HELD_KEY]: { session: this.#session, ...held } };
    });
  }

  #held(stored: unknown): Held {
    const held = heldSchema.safeParse(stored).data;
    return held?.session === this.#session ? held : { origins: [], frameOrigins: [] };
  }

  async #perform<T>(
    name: string,
    signal: AbortSignal,
    work: (contextFor: ContextFor) => Promise<T>,
  ): Promise<T> {
    const { thread } = this;
    const host = this.#host;
    const [stored] = await host.platform.sessionStore.get([HELD_KEY]);
    signal.throwIfAborted();
    const context = { host, thread, tab: NO_TAB, signal, budgetTokens: MAX_RESULT_TOKENS };
    noteOrigins(context, this.#held(stored));
    const { origins, frameOrigins, destinations } = turnRecord(context);
    // An agent reaches only allowed tabs, so a yes to going somewhere must not spare it the question that allows one.
    destinations.clear();
    this.using = name;
    void host.changed(BRIDGE_TOPIC);
    try {
      const done = work((tab) => {
        this.#tab = tab;
        return { ...context, tab: { ...(tab ?? NO_TAB), id: NO_TAB.id }, pinnedTabId: tab?.id };
      });
      // Finding a frozen page's tools may never end, and must not hold up the calls behind it.
      return await untilAborted(done, signal);
    } finally {
      this.using = undefined;
      // A call that was cut off takes its question with it.
      thread.reply({ choice: 'no' });
      void host.changed(BRIDGE_TOPIC);
      await this.hold({ origins: [...origins], frameOrigins: [...frameOrigins] });
    }
  }
}
