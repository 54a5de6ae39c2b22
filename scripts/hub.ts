import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { Writable } from 'node:stream';

export const MODEL_CACHE = join(homedir(), '.cache/sidelong/models');

/** The path of a file from a model hub, which is downloaded once. */
export async function fromHub(url: string): Promise<string> {
  const path = join(MODEL_CACHE, new URL(url).pathname.replace('/resolve/main', ''));
  if (existsSync(path)) return path;
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url} answered HTTP ${response.status}.`);
  await mkdir(dirname(path), { recursive: true });
  await response.body.pipeTo(Writable.toWeb(createWriteStream(`${path}.part`)));
  await rename(`${path}.part`, path);
  return path;
}
