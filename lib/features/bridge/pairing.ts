import { SidelongError } from '../../base/failure.ts';
import type { Handlers, Peer } from './peer.ts';
import { PROTOCOL_VERSION } from './protocol.ts';

// Each end proves that it knows the token by an HMAC over both ends' nonces, so the token never travels. The
// role keeps a proof from being echoed back, and the port keeps a listener on another from relaying it.

const MIN_TOKEN_CHARS = 16;
const MAX_TOKEN_CHARS = 1000;
export const PAIRING_MS = 10_000;

export interface Pairing {
  token: string;
  port: number;
}

export function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function randomHex(): string {
  return toHex(crypto.getRandomValues(new Uint8Array(32)));
}

export function assertToken(token: string): void {
  if (token.length >= MIN_TOKEN_CHARS && token.length <= MAX_TOKEN_CHARS) return;
  throw new SidelongError(
    'invalid_input',
    `A pairing token has ${MIN_TOKEN_CHARS} to ${MAX_TOKEN_CHARS} characters.`,
  );
}

async function hmac(secret: string, text: string): Promise<string> {
  const encoder = new TextEncoder();
  const algorithm = { name: 'HMAC', hash: 'SHA-256' };
  const key = await crypto.subtle.importKey('raw', encoder.encode(secret), algorithm, false, ['sign']);
  return toHex(new Uint8Array(await crypto.subtle.sign('HMAC', key, encoder.encode(text))));
}

function proofOf(role: 'bridge' | 'extension', { token, port }: Pairing, nonces: string[]): Promise<string> {
  return hmac(token, ['sidelong', role, port, ...nonces].join(' '));
}

/** Compares under a random key, so that the time taken tells nothing. */
async function assertSame(given: string, expected: string): Promise<void> {
  const blind = randomHex();
  if ((await hmac(blind, given)) === (await hmac(blind, expected))) return;
  throw new SidelongError('wrong_token', 'The bridge and the extension have different pairing tokens.');
}

/** The extension's part. `proven` is called once the bridge has proved itself, before it can ask anything. */
export async function pairWithBridge(
  peer: Peer,
  pairing: Pairing,
  proven: (session: string) => void,
): Promise<void> {
  const signal = AbortSignal.timeout(PAIRING_MS);
  const nonce = randomHex();
  const answer = await peer.request('pair.begin', { version: PROTOCOL_VERSION, nonce }, signal);
  const nonces = [nonce, answer.nonce];
  await assertSame(answer.proof, await proofOf('bridge', pairing, nonces));
  proven(answer.session);
  await peer.request('pair.finish', { proof: await proofOf('extension', pairing, nonces) }, signal);
}

/** The command's part. `proven` is called once the extension has proved itself, and may refuse it by throwing. */
export function pairingHandlers(pairing: Pairing, session: string, proven: () => void): Handlers {
  let nonces: string[] | undefined;
  return {
    'pair.begin': async ({ version, nonce: theirs }) => {
      if (version !== PROTOCOL_VERSION) {
        throw new SidelongError(
          'wrong_version',
          'The bridge and the extension are of different versions. Update both.',
        );
      }
      const nonce = randomHex();
      nonces = [theirs, nonce];
      return { nonce, session, proof: await proofOf('bridge', pairing, nonces) };
    },
    'pair.finish': async ({ proof }) => {
      const used = nonces;
      nonces = undefined;
      if (!used) throw new SidelongError('forbidden', 'Pairing has not begun.');
      await assertSame(proof, await proofOf('extension', pairing, used));
      proven();
    },
  };
}
