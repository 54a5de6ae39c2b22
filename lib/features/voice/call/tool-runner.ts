import { goesInCircles } from '../../../agent/repeats.ts';
import { attempt } from '../../../base/failure.ts';
import type { ToolPart, ToolResult } from '../../../chat/transcript.ts';
import type { Exchange } from './exchange.ts';
import type { Outbox } from './outbox.ts';
import type { CallHost, ToolAnswer } from './protocol.ts';

const MAX_STEPS = 30;

const INTERRUPTED: ToolResult = {
  errorCode: 'interrupted',
  text: 'It was interrupted, and may or may not have taken effect; check before repeating it.',
};

export type RequestedCall = Pick<ToolPart, 'id' | 'name' | 'arguments'>;
export type AnsweredCall = ToolPart & { result: ToolResult };

/** What the model may do with the results. One that calls on when told to speak would only run up the bill. */
type Next = 'act' | 'speak' | 'wait';

type Ending = Pick<ToolAnswer, 'result'>;

const skipped = (reason: string): Ending => ({
  result: { errorCode: 'skipped', text: `Not run: ${reason}.` },
});

function isStuck({ steps }: Exchange): boolean {
  return steps.length >= MAX_STEPS || goesInCircles(steps);
}

/** Has the host run the model's calls: one at a time, and each at most once, whatever restarts or reconnects. */
export class ToolRunner {
  busy = false;
  readonly #host: Pick<CallHost, 'runTool'>;
  readonly #outbox: Outbox;
  readonly #toldToSpeak = new WeakSet<Exchange>();
  readonly #seen = new Set<string>();

  constructor(host: Pick<CallHost, 'runTool'>, outbox: Outbox) {
    this.#host = host;
    this.#outbox = outbox;
  }

  /**
   * Answers one response's calls. Those that have not begun when `overtaken` turns true never do.
   */
  async run(
    exchange: Exchange,
    requested: RequestedCall[],
    overtaken: () => boolean,
  ): Promise<{ calls: AnsweredCall[]; next: Next }> {
    // A model that hears "yes" while an approval is open tends to make the same call again.
    const refusal = this.busy
      ? skipped('an earlier call is still running, or waits for the user to approve it on screen')
      : isStuck(exchange) && skipped('too many calls without a word from the user');
    if (!refusal) this.busy = true;
    const calls: AnsweredCall[] = [];
    for (const request of requested) {
      const [index, part] = exchange.addCall(request);
      const call = { ...part, ...(refusal || (await this.#once(exchange, part, overtaken))) };
      exchange.setPart(index, call);
      calls.push(call);
    }
    if (!refusal) this.busy = false;
    exchange.steps.push(calls.map((call) => ({ ...call, result: { text: call.result.text } })));
    return { calls, next: this.#next(exchange, Boolean(refusal)) };
  }

  #next(exchange: Exchange, refused: boolean): Next {
    if (this.#toldToSpeak.has(exchange) && refused) return 'wait';
    if (!refused && !isStuck(exchange)) return 'act';
    this.#toldToSpeak.add(exchange);
    return 'speak';
  }

  async #once(exchange: Exchange, part: ToolPart, overtaken: () => boolean): Promise<Ending> {
    const key = JSON.stringify([part.id, part.name, part.arguments]);
    if (this.#seen.has(key)) return skipped('this very call was made before');
    this.#seen.add(key);
    // Stored first, so that after a crash the transcript shows a call that may have run.
    await this.#outbox.flush();
    if (overtaken()) return skipped('the turn was interrupted');
    // Never sent twice. A host that died without a reply may have acted.
    const outcome = await attempt(() => this.#host.runTool(exchange.id, part));
    return outcome.ok ? outcome.value : { result: INTERRUPTED };
  }
}
