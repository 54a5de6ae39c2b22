import { serial, sleep } from '../../base/async.ts';
import { attempt, type Failure, toFailure } from '../../base/failure.ts';
import { oncePer } from '../../base/once-per.ts';
import type { Tab } from '../../base/tabs.ts';
import type { Host } from '../../host/host.ts';
import { loopbackUrl, readConfig } from './config.ts';
import type { Link } from './link.ts';
import { pairWithBridge } from './pairing.ts';
import { Peer } from './peer.ts';
import { BRIDGE_TOPIC, type BridgeStatus } from './status.ts';

const REDIAL_MS = 1500;
/** Failures that the user can mend. Any other only means that no bridge is there yet. */
const REFUSALS = ['wrong_token', 'wrong_version', 'bridge_taken', 'invalid_input'];

/** What the bridge needs of the browser. */
export interface BridgeBrowser {
  dial(url: string): WebSocket;
  /** Keeps the host running until the returned function is called. */
  keepRunning(): () => void;
  /** Puts a view before the user, beside that tab if there is one. */
  showView(tab?: Tab): Promise<void>;
}

/**
 * The extension's end: while the bridge is on, it dials until it is paired, and again when the line is lost.
 * Only a paired line keeps the host awake.
 */
export class Bridge {
  /** Present while paired. */
  link?: Link;
  readonly #host: Host;
  readonly #inTurn = serial();
  #failure?: Failure;
  #dialling?: { wanted: string; controller: AbortController };

  constructor(host: Host) {
    this.#host = host;
  }

  /** Follows the stored settings. Resolves to whether the bridge is on. */
  apply(browser: BridgeBrowser): Promise<boolean> {
    return this.#inTurn(async () => {
      const { enabled, url, token } = await readConfig(this.#host);
      const wanted = enabled && token ? `${url} ${token}` : undefined;
      if (wanted !== this.#dialling?.wanted) {
        this.#dialling?.controller.abort();
        this.#dialling = wanted ? { wanted, controller: new AbortController() } : undefined;
        this.#failure = undefined;
        if (this.#dialling && token)
          void this.#keepDialling(browser, url, token, this.#dialling.controller.signal);
        await this.#host.changed(BRIDGE_TOPIC);
      }
      return Boolean(wanted);
    });
  }

  async status(): Promise<BridgeStatus> {
    const { enabled, url, token } = await readConfig(this.#host);
    const known = { url, hasToken: Boolean(token) };
    if (!enabled || !token) return { ...known, state: 'off' };
    if (!this.link) return { ...known, state: 'waiting', failure: this.#failure };
    return { ...known, state: 'connected', ...this.link.status() };
  }

  async #keepDialling(
    browser: BridgeBrowser,
    url: string,
    token: string,
    signal: AbortSignal,
  ): Promise<void> {
    while (!signal.aborted) {
      const failure = await this.#connect(browser, url, token, signal).then(() => undefined, toFailure);
      const refusal = failure && REFUSALS.includes(failure.code) ? failure : undefined;
      if (!signal.aborted && refusal?.code !== this.#failure?.code) {
        this.#failure = refusal;
        await this.#host.changed(BRIDGE_TOPIC);
      }
      await attempt(() => sleep(REDIAL_MS, signal));
    }
  }

  /** Resolves when the line ends. */
  async #connect(browser: BridgeBrowser, address: string, token: string, signal: AbortSignal): Promise<void> {
    const url = loopbackUrl(address);
    // It brings every tool with it, which a worker whose bridge is off should not set up at each start.
    const { Link } = await import('./link.ts');
    signal.throwIfAborted();
    const socket = browser.dial(url.href);
    const peer = new Peer(socket);
    const close = (): void => peer.close();
    const ended = new Promise((resolve) => peer.closed.addEventListener('abort', resolve));
    const opened = new Promise((resolve) => socket.addEventListener('open', resolve));
    socket.addEventListener('message', ({ data }) => peer.receive(data));
    socket.addEventListener('error', close);
    socket.addEventListener('close', close);
    signal.addEventListener('abort', close);
    let link: Link | undefined;
    let sleepAgain: (() => void) | undefined;
    try {
      await Promise.race([opened, ended]);
      await pairWithBridge(peer, { token, port: Number(url.port || 80) }, (session) => {
        link = new Link(this.#host, peer, session, browser.showView);
      });
      sleepAgain = browser.keepRunning();
      this.link = link;
      this.#failure = undefined;
      await this.#host.changed(BRIDGE_TOPIC);
      await ended;
    } finally {
      sleepAgain?.();
      signal.removeEventListener('abort', close);
      close();
      if (link && this.link === link) {
        this.link = undefined;
        await this.#host.changed(BRIDGE_TOPIC);
      }
    }
  }
}

export const bridgeOf = oncePer((host: Host) => new Bridge(host));
