import { attempt } from '../base/failure.ts';
import { newId } from '../base/id.ts';
import type { GatewayTerms } from './gateway-terms.ts';

// A pass is a proof of work, `<visitor>.<guess>.<digest>`, whose digest few guesses give. It takes no secret to check.

export const PASS_HEADER = 'sidelong-pass';
const STORAGE_KEY = 'sidelong:pass';
/** PBKDF2 runs as native code in a browser. With a plain hash, a script would be far ahead of a visitor. */
const ITERATIONS = 2048;

type Challenge = NonNullable<GatewayTerms['challenge']>;

async function derive(...texts: [string, string]): Promise<Uint8Array> {
  const [secret = new Uint8Array(), salt = secret] = texts.map((text) => new TextEncoder().encode(text));
  // Plain-HTTP pages have no Web Crypto.
  if (!crypto.subtle) return (await import('./pbkdf2.ts')).pbkdf2(secret, salt, ITERATIONS);
  const key = await crypto.subtle.importKey('raw', secret, 'PBKDF2', false, ['deriveBits']);
  const algorithm = { name: 'PBKDF2', hash: 'SHA-256', salt, iterations: ITERATIONS };
  return new Uint8Array(await crypto.subtle.deriveBits(algorithm, key, 256));
}

/** The pass that this guess makes, if it is a lucky one. */
async function passFrom(guess: string, { salt, tries }: Challenge): Promise<string | undefined> {
  const digest = new DataView((await derive(guess, salt)).buffer).getBigUint64(0);
  // With the digest in the pass, nobody can have the gateway do the guessing.
  return digest % BigInt(tries) ? undefined : `${guess}.${digest}`;
}

/** Whose pass this is, or nothing if it does not meet the challenge. */
export async function holderOf(pass: string, challenge: Challenge): Promise<string | undefined> {
  const [, guess, visitor] = /^((\w{1,32})\.\w{1,32})\.\d+$/.exec(pass) ?? [];
  return guess && pass === (await passFrom(guess, challenge)) ? visitor : undefined;
}

export async function makePass(visitor: string, challenge: Challenge, signal: AbortSignal): Promise<string> {
  for (;;) {
    signal.throwIfAborted();
    const pass = await passFrom(`${visitor}.${newId()}`, challenge);
    if (pass) return pass;
  }
}

let held = '';

/** This visitor's pass, which lasts from page to page. With `renew`, another for the same visitor. */
export async function ownPass(challenge: Challenge, renew: boolean, signal: AbortSignal): Promise<string> {
  // A worker has no such storage, and a browser may deny it to a page.
  const stored = await attempt(() => sessionStorage.getItem(STORAGE_KEY));
  held ||= (stored.ok && stored.value) || '';
  const visitor = await holderOf(held, challenge);
  if (!visitor || renew) held = await makePass(visitor ?? newId(), challenge, signal);
  await attempt(() => sessionStorage.setItem(STORAGE_KEY, held));
  return held;
}
