import { serial, sleep } from '../../lib/base/async.ts';
import { attempt, toFailure } from '../../lib/base/failure.ts';
import type { Peer } from '../../lib/features/bridge/peer.ts';
import type { StorageFolder } from './storage-folder.ts';

const MIN_PAUSE_MS = 1000;
/** Looking takes at most this share of the time, however large the folder. */
const BUSY_SHARE = 0.05;

/**
 * Loads the folder into the extension when it changes. It looks and does not listen: file events come late or
 * never on mounted folders, and a call must see an edit that was made just before it.
 */
export class StorageWatch {
  readonly #folder: StorageFolder;
  readonly #say: (line: string) => void;
  readonly #inTurn = serial();
  #loaded?: { peer: Peer; fingerprint: string };
  #warnings: string[] = [];
  #lookMs = 0;

  constructor(folder: StorageFolder, say: (line: string) => void) {
    this.#folder = folder;
    this.#say = say;
  }

  /** Runs for as long as the line lasts. */
  async follow(peer: Peer): Promise<void> {
    while (!peer.closed.aborted) {
      await this.refresh(peer);
      await attempt(() => sleep(Math.max(MIN_PAUSE_MS, this.#lookMs / BUSY_SHARE), peer.closed));
    }
  }

  /** Resolves once the extension has the folder as it is now, to what the author should know of it. */
  refresh(peer: Peer): Promise<string[]> {
    return this.#inTurn(async () => {
      const warnings = await this.#load(peer).catch((error: unknown) => [
        `The folder was not loaded: ${toFailure(error).message}`,
      ]);
      for (const warning of warnings)
        if (!this.#warnings.includes(warning) && !peer.closed.aborted) this.#say(warning);
      this.#warnings = warnings;
      return warnings;
    });
  }

  async #load(peer: Peer): Promise<string[]> {
    const started = performance.now();
    const before = this.#loaded;
    this.#loaded = undefined;
    const fingerprint = await this.#folder.fingerprint();
    this.#lookMs = performance.now() - started;
    this.#loaded = { peer, fingerprint };
    if (before?.peer === peer && before.fingerprint === fingerprint) return this.#warnings;
    const { stored, warnings } = await peer.request('storage.load', undefined);
    // A conflict can be resolved with no change on disk, so each look then tries again.
    if (!stored) {
      this.#loaded = undefined;
      this.#lookMs = performance.now() - started;
    }
    return warnings;
  }
}
