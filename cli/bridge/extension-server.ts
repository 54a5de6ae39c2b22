import { EventEmitter, once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { type WebSocket, WebSocketServer } from 'ws';
import { SidelongError } from '../../lib/base/failure.ts';
import { PAIRING_MS, type Pairing, pairingHandlers, randomHex } from '../../lib/features/bridge/pairing.ts';
import { type Handlers, Peer } from '../../lib/features/bridge/peer.ts';
import { bridgeUrl, LOOPBACK_HOSTS, SOCKET_PATH } from '../../lib/features/bridge/protocol.ts';
import { nextEvent } from './next-event.ts';
import { hasCode } from './system-error.ts';

/** Room for the workspace's largest file as JSON. */
const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;
const MAX_UNPAIRED_CHARS = 1000;
/** Chrome waits up to 5 s before it dials an address that has been refusing. */
const CONNECT_WAIT_MS = 10_000;
/** An extension with no bridge sleeps for about 30 s of each minute. */
const WAKE_WAIT_MS = 45_000;
const PING_MS = 15_000;

/** A web page cannot send an extension's Origin, nor a loopback Host from a name that it has rebound. */
function isFromExtension({ headers }: IncomingMessage, port: number): boolean {
  const hosts = LOOPBACK_HOSTS.map((name) => new URL(`ws://${name}:${port}`).host);
  return hosts.includes(headers.host ?? '') && /^chrome-extension:\/\/[a-p]{32}$/.test(headers.origin ?? '');
}

/** A browser that has frozen or been suspended closes nothing. */
function dropWhenSilent(socket: WebSocket): void {
  let heard = true;
  const timer = setInterval(() => {
    if (!heard) return socket.terminate();
    heard = false;
    socket.ping();
  }, PING_MS);
  socket.on('pong', () => {
    heard = true;
  });
  socket.on('close', () => clearInterval(timer));
}

/** Where the extension connects. It serves one browser at a time. */
export class ExtensionServer extends EventEmitter<{ paired: [Peer]; lost: [] }> {
  peer?: Peer;
  readonly url: string;
  readonly #pairing: Pairing;
  readonly #handlers: Handlers;
  readonly #session = randomHex();
  #server?: WebSocketServer;
  #aloneSince = Date.now();
  #wasPaired = false;

  constructor(pairing: Pairing, handlers: Handlers) {
    super();
    this.setMaxListeners(0);
    this.url = bridgeUrl(pairing.port);
    this.#pairing = pairing;
    this.#handlers = handlers;
  }

  async listen(): Promise<void> {
    const { port } = this.#pairing;
    this.#server = new WebSocketServer({
      host: '127.0.0.1',
      port,
      path: SOCKET_PATH,
      maxPayload: MAX_MESSAGE_BYTES,
      verifyClient: ({ req }, answer) => answer(isFromExtension(req, port), 403),
    });
    this.#server.on('connection', (socket) => this.#greet(socket));
    await once(this.#server, 'listening').catch((error: unknown) => {
      if (!hasCode(error, 'EADDRINUSE')) throw error;
      throw new SidelongError(
        'port_busy',
        `Port ${port} is in use, perhaps by a bridge that another MCP client started. Close that one, or choose another port with --port and set the same in Sidelong's Settings.`,
      );
    });
  }

  /** Gives an extension that is redialling, or that may still be asleep, the time to arrive. */
  async connected(signal: AbortSignal): Promise<Peer> {
    const waitMs = Math.max(CONNECT_WAIT_MS, this.#aloneSince + WAKE_WAIT_MS - Date.now());
    if (!this.peer) await nextEvent(this, 'paired', waitMs, signal);
    if (this.peer) return this.peer;
    throw new SidelongError(
      'extension_not_connected',
      this.#wasPaired
        ? 'No browser is connected. One was, so its token is right: it has closed, or the bridge was turned off in its Settings. It connects again by itself.'
        : `No browser is connected. In Sidelong's Settings, under Coding agents, the user must enter ${this.url} and the token from "sidelong bridge --print-token", and press Connect.`,
    );
  }

  close(): void {
    for (const socket of this.#server?.clients ?? []) socket.terminate();
    this.#server?.close();
  }

  #greet(socket: WebSocket): void {
    const peer = new Peer(socket);
    const deadline = setTimeout(() => socket.terminate(), PAIRING_MS);
    dropWhenSilent(socket);
    peer.handlers = pairingHandlers(this.#pairing, this.#session, () => {
      peer.closed.throwIfAborted();
      if (this.peer) throw new SidelongError('bridge_taken', 'Another browser is connected to this bridge.');
      clearTimeout(deadline);
      peer.handlers = this.#handlers;
      this.peer = peer;
      this.#wasPaired = true;
      this.emit('paired', peer);
    });
    socket.on('message', (data, isBinary) => {
      const text = isBinary ? undefined : data.toString();
      peer.receive(this.peer === peer || (text?.length ?? 0) <= MAX_UNPAIRED_CHARS ? text : undefined);
    });
    socket.on('error', () => peer.close());
    socket.on('close', () => {
      clearTimeout(deadline);
      peer.close();
    });
    peer.closed.addEventListener('abort', () => {
      if (this.peer !== peer) return;
      this.peer = undefined;
      this.#aloneSince = Date.now();
      this.emit('lost');
    });
  }
}
