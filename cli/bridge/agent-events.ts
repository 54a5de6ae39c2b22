import { EventEmitter } from 'node:events';
import * as z from 'zod/mini';
import type { AgentEvent } from '../../lib/features/bridge/protocol.ts';
import { parseArguments } from '../../lib/tools/arguments.ts';
import { nextEvent } from './next-event.ts';

const MAX_EVENTS = 1000;
const MAX_WAIT_MS = 300_000;

const waitSchema = z.object({
  cursor: z.optional(z.int().check(z.gte(0))),
  timeout_ms: z._default(z.number().check(z.gte(0), z.lte(MAX_WAIT_MS)), 25_000),
});

type Numbered = AgentEvent & { seq: number; ts: string };

/** What Sidelong's assistant has done since the bridge spoke to it. */
export class AgentEvents {
  readonly #added = new EventEmitter().setMaxListeners(0);
  #events: Numbered[] = [];
  #seq = 0;
  #delivered = 0;

  add(event: AgentEvent): void {
    this.#events = [...this.#events, { seq: ++this.#seq, ts: new Date().toISOString(), ...event }].slice(
      -MAX_EVENTS,
    );
    this.#added.emit('event');
  }

  /** With no cursor, it goes on from the last event that it gave. */
  async wait(
    args: unknown,
    signal: AbortSignal,
  ): Promise<{ events: Numbered[]; cursor: number; idle: boolean }> {
    const { cursor: given = this.#delivered, timeout_ms } = parseArguments(
      { name: 'runtime.agent.await_event', args: waitSchema },
      args,
    );
    // One that was never given out is from an earlier run of the command.
    const cursor = given > this.#seq ? 0 : given;
    if (cursor === this.#seq) await nextEvent(this.#added, 'event', timeout_ms, signal);
    signal.throwIfAborted();
    const events = this.#events.filter(({ seq }) => seq > cursor);
    this.#delivered = this.#seq;
    return { events, cursor: this.#seq, idle: !events.length };
  }
}
