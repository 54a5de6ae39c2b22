// The script tag's way to the rest of the widget. It imports only types, so that it can be loaded again alone.
import type { Successors } from './app.tsx';
import type { readPage as read } from './read-page.ts';
import type { searchSite as search } from './search-site.ts';
import type { LoadApp } from './shell.ts';

type Entry = typeof import('./load.ts');

declare const SIDELONG_BUILD: string;
/** Differs between any two builds that differ. */
export const build = SIDELONG_BUILD;

const parts: Record<string, Promise<unknown> | undefined> = {};
const successors: Successors = new Set();

/** An address that no browser has cached, or remembers as failed. */
const afresh = <Module>(path: string): Promise<Module> => import(/* @vite-ignore */ `${path}?${Date.now()}`);

/** `scripts/linked-parts.ts` makes every `import()` of a part a call of this. */
export function $link(name: string): Promise<unknown> {
  const path = `./parts/${name}.js`;
  parts[name] ??= import(/* @vite-ignore */ path)
    .catch(() => afresh(path))
    .then((part) => part.default($link))
    .catch((error: unknown) => {
      parts[name] = undefined;
      if (successors.size) offerSuccessor().catch(() => {});
      throw error;
    });
  return parts[name];
}

/** The build that a deploy has put in this one's place, if any. */
async function deployed(): Promise<Entry | undefined> {
  const served = await afresh<Entry>('./load.js');
  return served.build === build ? undefined : served;
}

async function offerSuccessor(): Promise<void> {
  const next = await (await deployed())?.loadApp();
  if (next) for (const take of successors) take(next.startApp);
}

/** This file may be a cached one, whose parts are gone. */
async function orDeployed<T>(error: unknown, load: (entry: Entry) => Promise<T>): Promise<T> {
  const entry = await deployed();
  if (!entry) throw error;
  return load(entry);
}

export const loadApp: LoadApp = () =>
  import('./app.tsx').then(
    ({ startApp }) => ({ startApp: (shell) => startApp({ ...shell, successors }) }),
    (error) => orDeployed(error, (entry) => entry.loadApp()),
  );

export const searchSite: typeof search = (...args) =>
  import('./search-site.ts').then(
    (part) => part.searchSite(...args),
    (error) => orDeployed(error, (entry) => entry.searchSite(...args)),
  );

export const readPage: typeof read = () =>
  import('./read-page.ts')
    .then((part) => part.readPage())
    .catch((error) => orDeployed(error, (entry) => entry.readPage()));
