import { attempt } from '../../lib/base/failure.ts';

export type ContentApi = Record<string, (...args: never[]) => unknown>;

declare global {
  /** Lives in the isolated world, out of the page's reach. */
  var sidelongScripts: Record<string, (method: string, args: string) => Promise<string>> | undefined;
}

/** Offers a content script's functions to the worker's `contentScript`. A second injection changes nothing. */
export function expose(name: string, api: ContentApi): void {
  globalThis.sidelongScripts ??= {};
  globalThis.sidelongScripts[name] ??= async (method, args) => {
    const values: never[] = JSON.parse(args);
    return JSON.stringify(await attempt(() => api[method]?.(...values)));
  };
}
