import * as z from 'zod/mini';
import { serial, untilAborted } from '../../base/async.ts';
import { SidelongError } from '../../base/failure.ts';
import type { Tab } from '../../base/tabs.ts';
import { OpenQuestion } from '../../chat/open-question.ts';
import type { RunState } from '../../chat/state.ts';
import type { Host } from '../../host/host.ts';
import { MAX_RESULT_TOKENS } from '../../tools/bound.ts';
import type { Caller } from '../../tools/caller.ts';
import { logEvent } from '../../tools/log.ts';
import { heldSchema, joinHeld } from '../../tools/provenance.ts';
import type { Held } from '../../tools/tool.ts';
import { TurnRecord } from '../../tools/turn-record.ts';
import { BRIDGE_TOPIC } from './status.ts';

const MAX_WAITING = 32;
/** The bridge cannot see an agent's turns, so one ends after this long without a call. */
const TURN_IDLE_MS = 60_000;
const HELD_KEY = 'bridge:held';
const storedSchema = z.extend(heldSchema, { session: z.string() });

/** The bridge as a caller of tools, in that tab if the call has one. */
export type CallerIn = (tab?: Tab) => Caller;

/** Runs the bridge's calls one at a time. */
export class CallQueue {
  using?: string;
  asking?: RunState['question'];
  readonly question: OpenQuestion;
  readonly #host: Host;
  readonly #session: string;
  readonly #inTurn = serial();
  #turn?: { controller: AbortController; record: TurnRecord };
  #waiting = 0;
  #idleTimer?: ReturnType<typeof setTimeout>;
  #tab?: Tab;

  constructor(host: Host, session: string, showView: (tab?: Tab) => void) {
    this.#host = host;
    this.#session = session;
    this.question = new OpenQuestion((question) => {
      this.asking = question;
      void host.changed(BRIDGE_TOPIC);
      if (question) showView(this.#tab);
    });
  }

  /** Ends the running call and those that wait, and withdraws the turn's yeses. */
  stop(): void {
    clearTimeout(this.#idleTimer);
    this.#turn?.controller.abort(
      new SidelongError('stopped', 'The user stopped this call. It may or may not have taken effect.'),
    );
    this.#turn = undefined;
  }

  async run<T>(name: string, cancelled: AbortSignal, work: (callerIn: CallerIn) => Promise<T>): Promise<T> {
    if (this.#waiting >= MAX_WAITING) {
      throw new SidelongError('queue_full', `At most ${MAX_WAITING} calls can wait for their turn.`);
    }
    clearTimeout(this.#idleTimer);
    this.#turn ??= { controller: new AbortController(), record: new TurnRecord() };
    const { controller, record } = this.#turn;
    const signal = AbortSignal.any([controller.signal, cancelled]);
    this.#waiting++;
    try {
      return await this.#inTurn(() => this.#perform(name, { signal, record }, work));
    } finally {
      if (!--this.#waiting && this.#turn) this.#idleTimer = setTimeout(() => this.stop(), TURN_IDLE_MS);
    }
  }

  /** The agent remembers what it has read through turns and reconnections, so the record of origins does too. */
  hold(held: Held): Promise<void> {
    return this.#host.sessionStore.update([HELD_KEY], ([stored]) => ({
      [HELD_KEY]: { session: this.#session, ...joinHeld(this.#held(stored), held) },
    }));
  }

  #held(stored: unknown): Held | undefined {
    const held = storedSchema.safeParse(stored).data;
    return held?.session === this.#session ? held : undefined;
  }

  async #perform<T>(
    name: string,
    { signal, record }: Pick<Caller, 'signal' | 'record'>,
    work: (callerIn: CallerIn) => Promise<T>,
  ): Promise<T> {
    const host = this.#host;
    const [stored] = await host.sessionStore.get([HELD_KEY]);
    signal.throwIfAborted();
    record.note(this.#held(stored) ?? {});
    // An agent reaches only allowed tabs, so a yes to going somewhere must not spare it the question that allows one.
    record.destinations.clear();
    const caller: Caller = {
      host,
      signal,
      record,
      id: 'bridge',
      private: false,
      budgetTokens: MAX_RESULT_TOKENS,
      messages: () => [],
      ask: (question, withdrawn) => this.question.ask(question, withdrawn),
      log: (happening) => logEvent(host, { id: 'bridge', shelf: 'bridge' }, happening),
    };
    this.using = name;
    void host.changed(BRIDGE_TOPIC);
    try {
      const done = work((pinned) => {
        this.#tab = pinned;
        return { ...caller, pinned };
      });
      // Finding a frozen page's tools may never end, and must not hold up the calls behind it.
      return await untilAborted(done, signal);
    } finally {
      this.using = undefined;
      void host.changed(BRIDGE_TOPIC);
      await this.hold(record.seen());
    }
  }
}
