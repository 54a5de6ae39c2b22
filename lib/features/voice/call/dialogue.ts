import type { RealtimeFunctionTool } from 'openai/resources/realtime/realtime';
import { serial } from '../../../base/async.ts';
import type { Channel } from './connection.ts';
import type { FinishedResponse, ServerEvent } from './events.ts';
import { Exchange } from './exchange.ts';
import { Floor } from './floor.ts';
import { sendImages, sendOutput, sendSession, sendText } from './items.ts';
import type { Leg } from './leg.ts';
import type { Outbox } from './outbox.ts';
import type { Accepted, CallHost, Typed } from './protocol.ts';
import { type RequestedCall, ToolRunner } from './tool-runner.ts';
import { Transcriber } from './transcriber.ts';
import { TypedMessages } from './typed-messages.ts';

/** Stands for speech that the model heard and the transcriber could not write down. */
const UNTRANSCRIBED = '…';

const MISSED =
  '(Sidelong: the line was down, and you heard nothing that the user said meanwhile. Tell them so in one short sentence.)';

/** The conversation of a call, across its connections: it turns events into exchanges, and answers tool calls. */
export class Dialogue {
  readonly #host: CallHost;
  readonly #outbox: Outbox;
  readonly #runner: ToolRunner;
  /** Fitting an image takes time, and what follows it must not overtake it. */
  readonly #inOrder = serial();
  /** By the id of the user's audio, since its transcript may come after the answer. */
  readonly #spoken = new Map<string, Exchange>();
  readonly #typed = new TypedMessages();
  #leg?: Leg;
  #opened = false;
  #latest?: Exchange;
  #answering?: Exchange;

  constructor(host: CallHost, outbox: Outbox) {
    this.#host = host;
    this.#outbox = outbox;
    this.#runner = new ToolRunner(host, outbox);
  }

  get unansweredIds(): string[] {
    return this.#typed.ids;
  }

  /** Tells a new connection all that it needs. Only a message with no answer yet may lead it to act. */
  connect(channel: Channel, { session, model, memory }: Accepted, tools: RealtimeFunctionTool[]): void {
    const leg = {
      channel,
      model,
      floor: new Floor(channel),
      transcriber: new Transcriber(channel),
      tools: JSON.stringify(tools),
    };
    this.#leg = leg;
    const toolsLoaded = sendSession(channel, session, tools);
    leg.transcriber.next();
    if (memory) sendText(channel, memory);
    if (this.#opened) this.#admitGap(leg);
    else new Exchange(this.#outbox, undefined).amend({ voice: { toolsLoaded } });
    this.#opened = true;
    this.#outbox.show({ model });
    this.#outbox.log({
      type: 'lifecycle',
      name: 'voice_connected',
      model,
      tools: toolsLoaded,
      audio: session.audio,
    });
    if (this.unansweredIds.length) this.#askTyped(leg);
    this.#showStatus();
  }

  disconnect(status: 'stopped' | 'interrupted'): void {
    this.#answering?.amend({ status });
    this.#answering = undefined;
    this.#leg = undefined;
    this.#showStatus();
  }

  /** A restarted host has marked the answer that is being written as interrupted. */
  restate(): void {
    this.#answering?.amend({});
  }

  /** Shows that speech may have been lost, if the user could speak. */
  noteGap(): void {
    const { microphone, muted } = this.#outbox.state;
    if (microphone === 'on' && !muted) this.#outbox.show({ missed: true });
  }

  say(typed: Typed): void {
    this.#begin(typed.exchangeId);
    this.#typed.add(typed);
    this.#outbox.show({ missed: false });
    if (!this.#leg) return;
    this.#leg.floor.interrupt();
    this.#askTyped(this.#leg);
  }

  receive(event: ServerEvent): void {
    const leg = this.#leg;
    if (!leg) return;
    this.#follow(event, leg);
    this.#transcribe(event, leg);
    this.#showStatus();
  }

  /** A user with no view open can only hear of the gap. It is said once, or a bad line would talk on for ever. */
  #admitGap({ channel, floor }: Leg): void {
    const known = this.#outbox.state.missed;
    this.noteGap();
    if (known || !this.#outbox.state.missed || this.unansweredIds.length) return;
    this.#begin();
    sendText(channel, MISSED);
    floor.request('none');
  }

  #askTyped(leg: Leg): void {
    void this.#inOrder(async () => {
      await this.#offerTools(leg);
      await this.#typed.ask(leg);
    });
  }

  /** Keeps track of whose turn it is. */
  #follow(event: ServerEvent, leg: Leg): void {
    const { floor } = leg;
    switch (event.type) {
      case 'input_audio_buffer.speech_started':
        floor.speechStarted();
        this.#outbox.show({ missed: false });
        void this.#inOrder(() => this.#offerTools(leg));
        break;
      case 'input_audio_buffer.speech_stopped':
        floor.speechStopped();
        break;
      case 'output_audio_buffer.started':
      case 'output_audio_buffer.stopped':
      case 'output_audio_buffer.cleared':
        floor.playing = event.type === 'output_audio_buffer.started';
        break;
      case 'response.created':
        floor.responseStarted();
        this.#typed.responseStarted(leg);
        this.#answer(leg);
        break;
      case 'response.done':
        this.#finish(event.response, leg);
        floor.responseEnded();
        break;
      case 'error':
        if (leg.transcriber.wasRefused(event.error)) {
          if (!leg.transcriber.next())
            this.#outbox.notify({ code: 'voice_untranscribed', message: event.error.message });
        } else if (!floor.absorbs(event.error))
          this.#outbox.notify({ code: 'voice_refused', message: event.error.message });
    }
  }

  #transcribe(event: ServerEvent, leg: Leg): void {
    switch (event.type) {
      case 'input_audio_buffer.speech_started':
      case 'input_audio_buffer.committed':
        this.#turnOf(event.item_id);
        break;
      case 'conversation.item.added':
        this.#turnOf(event.item.id);
        break;
      case 'conversation.item.input_audio_transcription.delta':
        this.#turnOf(event.item_id).hear(this.#turnOf(event.item_id).heard + event.delta);
        break;
      case 'conversation.item.input_audio_transcription.completed':
        this.#turnOf(event.item_id).hear(event.transcript.trim());
        this.#outbox.log({ type: 'transcript', role: 'user', text: event.transcript });
        break;
      case 'conversation.item.input_audio_transcription.failed':
        this.#turnOf(event.item_id).hear(this.#turnOf(event.item_id).heard + UNTRANSCRIBED);
        this.#outbox.notify({ code: 'voice_untranscribed', message: event.error.message });
        leg.transcriber.failed(event.error);
        break;
      case 'response.output_audio_transcript.delta':
      case 'response.output_text.delta':
        this.#typed.answered();
        this.#answer(leg).say(event.item_id, (before) => before + event.delta);
        break;
      case 'response.output_audio_transcript.done':
        this.#answering?.say(event.item_id, () => event.transcript);
    }
  }

  #begin(typedId?: string): Exchange {
    this.#latest = new Exchange(this.#outbox, this.#latest, typedId);
    return this.#latest;
  }

  #turnOf(itemId: string): Exchange {
    const exchange = this.#spoken.get(itemId) ?? this.#begin();
    this.#spoken.set(itemId, exchange);
    return exchange;
  }

  /** A response stays with the turn that was the latest when it began. */
  #answer({ model }: Leg): Exchange {
    if (!this.#answering) {
      this.#answering = this.#latest ?? this.#begin();
      this.#answering.beginResponse(model);
    }
    return this.#answering;
  }

  #finish(response: FinishedResponse, leg: Leg): void {
    const exchange = this.#answer(leg);
    this.#answering = undefined;
    this.#typed.answered();
    exchange.endResponse(leg.model, response);
    // A cancelled response may hold whole calls too, which the user has just talked over.
    if (response.status !== 'completed') return;
    const calls = response.output
      .filter(({ type }) => type === 'function_call')
      .map(({ call_id: id, name, arguments: args }) => ({ id, name, arguments: args }));
    if (calls.length) void this.#answerCalls(exchange, calls, leg);
  }

  async #answerCalls(exchange: Exchange, requested: RequestedCall[], asker: Leg): Promise<void> {
    const overtaken = (): boolean => this.#leg !== asker || this.#latest !== exchange;
    const { calls, next } = await this.#runner.run(exchange, requested, overtaken);
    this.#showStatus();
    await this.#inOrder(async () => {
      const leg = this.#leg;
      if (!leg) return;
      await this.#offerTools(leg);
      for (const { id, name, result } of calls) {
        // A later connection does not know the call's id.
        if (leg === asker) sendOutput(leg.channel, id, result.text);
        else
          sendText(leg.channel, `(The earlier call of ${name} has ended. Do not repeat it.)\n${result.text}`);
      }
      await sendImages(
        leg.channel,
        calls.flatMap(({ result }) => result.images ?? []),
      );
      if (next !== 'wait') leg.floor.request(next === 'act' && leg === asker ? 'auto' : 'none');
    });
  }

  /** The tools change with the tab, and with what the transcript shows to have been loaded. */
  async #offerTools(leg: Leg): Promise<void> {
    await this.#outbox.flush();
    const tools = await this.#host.listTools().catch(() => null);
    if (!tools || JSON.stringify(tools) === leg.tools) return;
    leg.tools = JSON.stringify(tools);
    sendSession(leg.channel, { type: 'realtime' }, tools);
  }

  #showStatus(): void {
    if (!this.#leg) this.#outbox.show({ status: this.#opened ? 'reconnecting' : 'connecting', level: 0 });
    else if (this.#runner.busy) this.#outbox.show({ status: 'tool' });
    else this.#outbox.show({ status: this.#leg.floor.playing ? 'speaking' : 'listening' });
  }
}
