import { sleep, untilAborted } from '../../../base/async.ts';
import { attempt, type Failure, SidelongError, toFailure } from '../../../base/failure.ts';
import { Connection } from './connection.ts';
import { Dialogue } from './dialogue.ts';
import type { ServerEvent } from './events.ts';
import { captureMicrophone, type Refusal } from './microphone.ts';
import { saysModelIsGone } from './model-gone.ts';
import { Outbox } from './outbox.ts';
import { type CallHost, MAX_LEVEL, NO_CALL, type Typed, type VoiceState } from './protocol.ts';

const SILENCE_MINUTES = 5;
const REDIAL_AFTER_MS = [0, 1000, 2000, 4000, 8000, 15_000];
/** A connection that lasted this long earns a fresh round of tries. */
const STEADY_MS = 30_000;
/** Wakes a host that was stopped, and tells a live one that the call is still here. */
const HEARTBEAT_MS = 10_000;
const LEVEL_EVERY_MS = 150;
/** Dialling again would get the same answer. */
const FINAL = ['voice_auth', 'voice_no_key', 'voice_refused', NO_CALL];

/** One call, from Start voice to Stop. It holds the microphone, and connects again when it must. */
export class Call {
  readonly #host: CallHost;
  readonly #outbox: Outbox;
  readonly #dialogue: Dialogue;
  readonly #ender = new AbortController();
  readonly #intervals: ReturnType<typeof setInterval>[];
  #connection?: Connection;
  #microphone?: MediaStreamTrack;
  #silence?: ReturnType<typeof setTimeout>;
  #modelGone = false;

  constructor(host: CallHost) {
    this.#host = host;
    this.#outbox = new Outbox(host, () => this.end());
    this.#dialogue = new Dialogue(host, this.#outbox);
    this.#intervals = [
      setInterval(() => this.#outbox.flush(), HEARTBEAT_MS),
      setInterval(() => attempt(() => this.#showLevel()), LEVEL_EVERY_MS),
    ];
    this.#noteActivity();
    this.#run().catch((error: unknown) => this.end(toFailure(error)));
  }

  /** For a host that has just started, and has missed whatever was not stored. */
  rejoin(): VoiceState {
    this.#dialogue.restate();
    void this.#outbox.flush();
    return this.#outbox.state;
  }

  say(typed: Typed): void {
    if (this.#ender.signal.aborted) throw new SidelongError(NO_CALL, 'The call has ended.');
    this.#noteActivity();
    this.#dialogue.say(typed);
  }

  mute(muted: boolean): void {
    if (this.#microphone) this.#microphone.enabled = !muted;
    this.#outbox.show({ muted });
    this.#outbox.log({ type: 'lifecycle', name: muted ? 'voice_muted' : 'voice_unmuted' });
  }

  /** A call with no microphone goes on, for typing. */
  async openMicrophone(askIf: Refusal[] = []): Promise<void> {
    const track = await captureMicrophone();
    if (typeof track === 'string') {
      if (this.#microphone || this.#ender.signal.aborted) return;
      this.#outbox.show({ microphone: track });
      this.#outbox.log({ type: 'lifecycle', name: 'voice_microphone', state: track });
      if (askIf.includes(track)) await attempt(() => this.#host.askForMicrophone());
      return;
    }
    // The user may have pressed Stop while the browser asked.
    if (this.#microphone || this.#ender.signal.aborted) return track.stop();
    this.#microphone = track;
    track.enabled = !this.#outbox.state.muted;
    track.addEventListener('ended', () => {
      this.#microphone = undefined;
      // A headset was unplugged, say, and the system has another microphone.
      void this.openMicrophone();
    });
    const { deviceId: _device, groupId: _group, ...audio } = track.getSettings();
    this.#outbox.show({ microphone: 'on' });
    this.#outbox.log({ type: 'lifecycle', name: 'voice_microphone', state: 'on', audio });
    await this.#connection?.setMicrophone(track);
  }

  end(failure?: Failure): void {
    if (this.#ender.signal.aborted) return;
    this.#ender.abort();
    this.#microphone?.stop();
    this.#connection?.close();
    this.#intervals.forEach(clearInterval);
    clearTimeout(this.#silence);
    this.#dialogue.disconnect(failure ? 'interrupted' : 'stopped');
    if (failure) this.#outbox.notify(failure);
    void this.#outbox.end();
  }

  async #run(): Promise<void> {
    const { signal } = this.#ender;
    await untilAborted(this.openMicrophone(['unasked']), signal);
    let everConnected = false;
    for (let tries = 0; ; tries++) {
      const connection = new Connection({
        receive: (event) => this.#receive(event),
        recovered: () => this.#dialogue.noteGap(),
      });
      const opened = await attempt(() => this.#open(connection));
      if (opened.ok) {
        everConnected = true;
        const since = Date.now();
        await attempt(() => untilAborted(new Promise(() => undefined), connection.closed));
        if (Date.now() - since > STEADY_MS) tries = 0;
      }
      connection.close();
      signal.throwIfAborted();

      const failure = opened.ok ? toFailure(connection.closed.reason) : opened.failure;
      const waitMs = REDIAL_AFTER_MS[tries];
      // A first connection fails at once, unless it was only the host that went away in the middle of it.
      const worthTrying = everConnected || (failure.code === 'unexpected' && tries === 0);
      if (!worthTrying || FINAL.includes(failure.code) || waitMs === undefined) return this.end(failure);
      this.#dialogue.disconnect('interrupted');
      this.#outbox.log({ type: 'lifecycle', name: 'voice_reconnecting', cause: failure.code });
      await sleep(waitMs, signal);
    }
  }

  async #open(connection: Connection): Promise<void> {
    this.#connection = connection;
    await connection.setMicrophone(this.#microphone);
    // The new connection's memory is made from what the host has stored.
    await this.#outbox.flush();
    const sdp = await connection.offer();
    const { unansweredIds } = this.#dialogue;
    const [accepted, tools] = await Promise.all([
      this.#host.dial({ sdp, unansweredIds, modelGone: this.#modelGone }),
      this.#host.listTools(),
    ]);
    this.#modelGone = false;
    await connection.accept(accepted.sdp);
    this.#dialogue.connect(connection, accepted, tools ?? []);
  }

  #receive(event: ServerEvent): void {
    if (event.type !== 'error') this.#noteActivity();
    else if (event.error.code === 'session_expired' || saysModelIsGone(event.error)) {
      this.#modelGone = saysModelIsGone(event.error);
      this.#connection?.close();
      return;
    }
    this.#dialogue.receive(event);
  }

  #noteActivity(): void {
    clearTimeout(this.#silence);
    const message = `Nothing was said for ${SILENCE_MINUTES} minutes. Start voice again to go on.`;
    this.#silence = setTimeout(() => this.end({ code: 'voice_silence', message }), SILENCE_MINUTES * 60_000);
  }

  async #showLevel(): Promise<void> {
    const amplitude = (await this.#connection?.amplitude()) ?? 0;
    // Loudness grows more slowly than amplitude.
    this.#outbox.show({ level: Math.round(Math.sqrt(amplitude) * MAX_LEVEL) });
  }
}
