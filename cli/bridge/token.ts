import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { assertToken, randomHex } from '../../lib/features/bridge/pairing.ts';
import { hasCode } from './system-error.ts';

async function storedToken(): Promise<string> {
  const file = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'sidelong', 'bridge-token');
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeFile(file, `${randomHex()}\n`, { flag: 'wx', mode: 0o600 }).catch((error: unknown) => {
    if (!hasCode(error, 'EEXIST')) throw error;
  });
  return readFile(file, 'utf8');
}

/** Made on first use and kept, so that the user pairs once. There is no option for it, which others could see in `ps`. */
export async function pairingToken(): Promise<string> {
  const token = (process.env.SIDELONG_BRIDGE_TOKEN || (await storedToken())).trim();
  assertToken(token);
  return token;
}
