import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';

const QUIET_MS = 700;

/** Gives the gzipped KB of each script and style sheet that the page has loaded, once no more arrive. */
export function watchBytes(page: Page): () => Promise<Record<string, number>> {
  const files = new Map<string, Promise<number>>();
  page.on('request', (request) => {
    if (!['script', 'stylesheet', 'font'].includes(request.resourceType())) return;
    const body = request.response().then((response) => response.body());
    files.set(
      new URL(request.url()).pathname,
      body.then((bytes) => gzipSync(bytes).length / 1000),
    );
  });
  return async () => {
    for (let count = -1; count !== files.size; await sleep(QUIET_MS)) {
      count = files.size;
      // A file's own imports are asked for only once it has arrived.
      await Promise.all(files.values());
    }
    return Object.fromEntries(await Promise.all([...files].map(async ([path, kb]) => [path, await kb])));
  };
}
