import { untilAborted } from '../base/async.ts';
import { SidelongError } from '../base/failure.ts';
import type { Tool } from './tool.ts';

const DEFAULT_TIMEOUT_MS = 60_000;

/** The time that one call has. It runs only while the tool works, never while the user decides. */
export class TimeLimit {
  /** Aborts on Stop, when the time is up, and when the call or the one that it is a step of has ended. */
  readonly signal: AbortSignal;
  readonly #controller = new AbortController();
  readonly #outer?: TimeLimit;
  readonly #timeout: SidelongError;
  #leftMs: number;
  #since = 0;
  #timer?: ReturnType<typeof setTimeout>;

  constructor({ name, timeoutMs = DEFAULT_TIMEOUT_MS }: Tool, outer: TimeLimit | { signal: AbortSignal }) {
    this.signal = AbortSignal.any([outer.signal, this.#controller.signal]);
    this.#outer = outer instanceof TimeLimit ? outer : undefined;
    this.#leftMs = timeoutMs;
    this.#timeout = new SidelongError('timeout', `${name} did not finish within ${timeoutMs / 1000} s.`);
    this.#resume();
  }

  /** Rejects as soon as the signal aborts, even if the work ignores it. */
  async watch<T>(work: () => Promise<T>): Promise<T> {
    this.signal.throwIfAborted();
    return untilAborted(work(), this.signal);
  }

  /** Waits with this clock and those of the calling tools stopped. */
  async pausedFor<T>(wait: () => Promise<T>): Promise<T> {
    clearTimeout(this.#timer);
    this.#leftMs -= Date.now() - this.#since;
    try {
      return await (this.#outer ? this.#outer.pausedFor(wait) : this.watch(wait));
    } finally {
      this.#resume();
    }
  }

  abort(reason?: SidelongError): void {
    this.#controller.abort(reason);
  }

  end(): void {
    clearTimeout(this.#timer);
    this.abort();
  }

  #resume(): void {
    clearTimeout(this.#timer);
    this.#since = Date.now();
    if (!this.signal.aborted) this.#timer = setTimeout(() => this.abort(this.#timeout), this.#leftMs);
  }
}
