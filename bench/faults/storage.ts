import type { Worker } from 'playwright-core';

// These reach into the worker through the debugger, and wrap Chrome's own `storage.local` there.

const TAP = `if (!globalThis.tap) {
  globalThis.tap = { refused: 0 };
  for (const method of ['set', 'remove']) {
    const write = chrome.storage.local[method].bind(chrome.storage.local);
    chrome.storage.local[method] = async (entries) => {
      const caught = tap.countdown-- === 0;
      const hold = () => new Promise((resolve) => (tap.release = resolve));
      if (caught && !tap.written) await hold();
      if (tap.refusing && method === 'set') {
        tap.refused++;
        throw new Error('IO error: the disk refused the write');
      }
      await write(entries);
      if (caught && tap.written) await hold();
    };
  }
}`;

export interface Tap {
  /** How many writes were refused. */
  refused: number;
  /** Whether a write is being held. */
  holding: boolean;
}

interface Settings {
  /** So many writes pass, and the next is held: before storage has it, or once it is `written`. */
  countdown?: number;
  written?: boolean;
  refusing?: boolean;
}

export async function tapStorage(worker: Worker, settings: Settings): Promise<void> {
  await worker.evaluate(`${TAP}; Object.assign(tap, ${JSON.stringify(settings)}); 0`);
}

/** Absent once the worker that was tapped is gone. */
export function readTap(worker: Worker): Promise<Tap | undefined> {
  return worker.evaluate('globalThis.tap && { refused: tap.refused, holding: Boolean(tap.release) }');
}

export async function releaseWrite(worker: Worker): Promise<void> {
  await worker.evaluate('if (globalThis.tap) { tap.countdown = -1; tap.release?.(); delete tap.release }');
}
