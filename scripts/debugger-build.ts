import { cp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'vite';
import { manifest } from '../extension/manifest.ts';
import { worker } from '../vite.config.ts';

/** Chrome does not let `debugger` be optional, so a second extension has it. Only its manifest and its worker differ. */
export async function makeDebuggerBuild(from: string, to: string): Promise<void> {
  const { permissions = [], ...rest } = manifest();
  await rm(to, { recursive: true, force: true });
  await cp(from, to, { recursive: true });
  await build(worker(to, 'debugger'));
  const changed = { ...rest, name: 'Sidelong (debugger)', permissions: [...permissions, 'debugger'] };
  await writeFile(join(to, 'manifest.json'), JSON.stringify(changed, null, 2));
}
