import type { RealtimeClientEvent } from 'openai/resources/realtime/realtime';
import { untilAborted } from '../../../base/async.ts';
import { SidelongError } from '../../../base/failure.ts';
import { parseEvent, type ServerEvent } from './events.ts';

/** Chromium's own limit. A peer may announce a lower one. */
const MAX_MESSAGE_BYTES = 262_144;
const OPEN_WITHIN_MS = 15_000;
/** A connection that loses its route often finds it again. */
const RECOVER_WITHIN_MS = 5000;

/** Where client events go. */
export interface Channel {
  readonly maxBytes: number;
  send(event: RealtimeClientEvent): void;
}

interface Listener {
  receive(event: ServerEvent): void;
  /** It had lost its route, and has found it again. Events then arrive late, but audio never does. */
  recovered(): void;
}

/** One WebRTC connection to the service. A call goes through several when they drop. */
export class Connection implements Channel {
  readonly #peer = new RTCPeerConnection();
  readonly #audio = this.#peer.addTransceiver('audio');
  readonly #channel = this.#peer.createDataChannel('oai-events');
  readonly #speaker = new Audio();
  readonly #closer = new AbortController();
  /** Aborts when the connection ends, for whatever reason. */
  readonly closed = this.#closer.signal;
  readonly #listener: Listener;
  #deadline?: ReturnType<typeof setTimeout>;

  constructor(listener: Listener) {
    this.#listener = listener;
    const options = { signal: this.closed };
    this.#speaker.autoplay = true;
    this.#speaker.srcObject = new MediaStream([this.#audio.receiver.track]);
    this.#channel.addEventListener('close', () => this.close(), options);
    this.#channel.addEventListener(
      'message',
      ({ data }) => {
        const event = parseEvent(data);
        if (event) listener.receive(event);
      },
      options,
    );
  }

  get maxBytes(): number {
    return Math.min(this.#peer.sctp?.maxMessageSize || MAX_MESSAGE_BYTES, MAX_MESSAGE_BYTES);
  }

  async offer(): Promise<string> {
    await this.#peer.setLocalDescription();
    return this.#peer.localDescription?.sdp ?? '';
  }

  /** Resolves once events can be sent. */
  async accept(sdp: string): Promise<void> {
    this.#closeIn(OPEN_WITHIN_MS);
    const opened = new Promise((resolve) => this.#channel.addEventListener('open', resolve));
    await untilAborted(
      this.#peer.setRemoteDescription({ type: 'answer', sdp }).then(() => opened),
      this.closed,
    );
    clearTimeout(this.#deadline);
    let wasLost = false;
    this.#peer.addEventListener('connectionstatechange', () => {
      const state = this.#peer.connectionState;
      clearTimeout(this.#deadline);
      if (state === 'disconnected') this.#closeIn(RECOVER_WITHIN_MS);
      if (state === 'failed') this.close();
      if (state === 'connected' && wasLost) this.#listener.recovered();
      wasLost ||= state === 'disconnected';
    });
  }

  async setMicrophone(track: MediaStreamTrack | undefined): Promise<void> {
    if (track && !this.closed.aborted) await this.#audio.sender.replaceTrack(track);
  }

  send(event: RealtimeClientEvent): void {
    if (this.#channel.readyState === 'open') this.#channel.send(JSON.stringify(event));
  }

  /** The amplitude of the louder side, from 0 to 1. */
  async amplitude(): Promise<number> {
    const stats = await this.#peer.getStats();
    return Math.max(0, ...[...stats.values()].map(({ audioLevel }) => audioLevel ?? 0));
  }

  close(): void {
    clearTimeout(this.#deadline);
    this.#closer.abort(
      new SidelongError(
        'voice_dropped',
        'The audio connection did not hold. Check the network and start again.',
      ),
    );
    this.#speaker.srcObject = null;
    this.#peer.close();
  }

  #closeIn(ms: number): void {
    this.#deadline = setTimeout(() => this.close(), ms);
  }
}
