import { serve } from '../../lib/base/calls.ts';

declare global {
  /** Lives in the isolated world, out of the page's reach. */
  var sidelongScripts: Record<string, (request: string) => Promise<string>> | undefined;
}

/** Offers a content script's functions to the worker's `contentScript`. A second injection changes nothing. */
export function expose(name: string, api: object): void {
  const answer = serve(() => api);
  globalThis.sidelongScripts ??= {};
  globalThis.sidelongScripts[name] ??= async (request) =>
    JSON.stringify((await answer(JSON.parse(request))) ?? null);
}
