import { pbkdf2 as derive } from '@noble/hashes/pbkdf2.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { sleep } from '../base/async.ts';

let pausedAt = 0;

/** PBKDF2 with SHA-256, in JavaScript. It runs on the page's thread, and so pauses for the page to draw. */
export async function pbkdf2(secret: Uint8Array, salt: Uint8Array, iterations: number): Promise<Uint8Array> {
  if (Date.now() - pausedAt > 40) {
    await sleep(0);
    pausedAt = Date.now();
  }
  return derive(sha256, secret, salt, { c: iterations, dkLen: 32 });
}
