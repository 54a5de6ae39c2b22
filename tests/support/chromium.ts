import { chromium } from 'playwright-core';
import { ensureChromium } from '../../scripts/ensure-chromium.ts';

/** Every host name fails to resolve except loopback's, so nothing a test does can leave the machine. */
export const LOOPBACK_ONLY = [
  '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE 127.0.0.1',
  '--no-proxy-server',
  '--disable-quic',
];

/** Chromium with no extension. */
export function launchChromium(args: string[] = []) {
  return chromium.launch({ executablePath: ensureChromium(), args: [...LOOPBACK_ONLY, ...args] });
}
