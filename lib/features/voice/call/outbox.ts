import { serial, sleep } from '../../../base/async.ts';
import { attempt, type Failure } from '../../../base/failure.ts';
import {
  type CallHost,
  CONNECTING,
  type LogEntry,
  NO_CALL,
  type Update,
  type VoiceState,
} from './protocol.ts';

const BATCH_MS = 80;
const RETRY_MS = 250;
const MAX_TRIES = 120;

const keyOf = (update: Update): string =>
  [update.exchangeId, update.type, update.type === 'part' ? update.index : ''].join();

/** All that the host has yet to store. Nothing leaves it before the host says so, so a restart loses nothing. */
export class Outbox {
  state = CONNECTING;
  readonly #host: Pick<CallHost, 'sync'>;
  readonly #abandoned: () => void;
  readonly #inTurn = serial();
  readonly #updates = new Map<string, Update>();
  readonly #log: LogEntry[] = [];
  readonly #notices: Failure[] = [];
  #ended = false;
  #closed = false;
  #timer?: ReturnType<typeof setTimeout>;

  /** `abandoned` is called when there is no host for this call any more. */
  constructor(host: Pick<CallHost, 'sync'>, abandoned: () => void) {
    this.#host = host;
    this.#abandoned = abandoned;
  }

  show(fields: Partial<VoiceState>): void {
    const state = { ...this.state, ...fields };
    if (JSON.stringify(state) !== JSON.stringify(this.state)) this.#schedule();
    this.state = state;
  }

  put(update: Update): void {
    this.#updates.set(keyOf(update), update);
    this.#schedule();
  }

  log(entry: LogEntry): void {
    this.#log.push(entry);
    this.#schedule();
  }

  notify(notice: Failure): void {
    this.#notices.push(notice);
    this.log({ type: 'error', ...notice });
  }

  /** Resolves once all that was put in before is stored, or there is no host to store it. */
  flush(): Promise<void> {
    return this.#inTurn(async () => {
      for (let tries = 1; !this.#closed; tries++) {
        const sent = await attempt(() => this.#send());
        if (sent.ok) return;
        if (sent.failure.code !== NO_CALL && tries < MAX_TRIES) await sleep(RETRY_MS);
        else {
          this.#closed = true;
          this.#abandoned();
        }
      }
    });
  }

  /** Sends the last sync. */
  end(): Promise<void> {
    this.#ended = true;
    return this.flush();
  }

  async #send(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const sync = {
      state: this.state,
      updates: [...this.#updates.values()],
      log: [...this.#log],
      notices: [...this.#notices],
      ended: this.#ended,
    };
    await this.#host.sync(sync);
    for (const update of sync.updates) {
      if (this.#updates.get(keyOf(update)) === update) this.#updates.delete(keyOf(update));
    }
    this.#log.splice(0, sync.log.length);
    this.#notices.splice(0, sync.notices.length);
    this.#closed = sync.ended;
  }

  #schedule(): void {
    this.#timer ??= setTimeout(() => this.flush(), BATCH_MS);
  }
}
