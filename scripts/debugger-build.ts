import { cp, rm } from 'node:fs/promises';
import { relative } from 'node:path';
import { build } from 'vite';
import { worker } from '../vite.config.ts';

/** A copy of the extension that differs only in its manifest and its worker. */
export async function makeDebuggerBuild(from: string, to: string): Promise<void> {
  await rm(to, { recursive: true, force: true });
  await cp(from, to, {
    recursive: true,
    filter: (path) => !/^(?:background-|worker$)/.test(relative(from, path)),
  });
  await build(worker(to, 'debugger'));
}
