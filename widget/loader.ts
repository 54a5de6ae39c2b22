import { defineChatElement } from './element.ts';
import { optionsFrom } from './options/attributes.ts';
import type { Widget } from './options/options.ts';
import { createWidget, type LoadApp, mountWidget, openIfShown } from './shell.ts';

type Api = typeof import('./index.ts') & {
  /** The widget that the script tag shows by itself. */
  widget?: Widget;
};

const script = document.currentScript as HTMLScriptElement | null;
if (!script) throw new Error('Use a classic script tag.');

// Many browsers never again ask for an address that failed.
const load = (query: string): Promise<typeof import('./load.ts')> =>
  import(/* @vite-ignore */ new URL(`load.js${query}`, script.src).href);
const entry = (): ReturnType<typeof load> => load('').catch(() => load(`?${Date.now()}`));

const loadApp: LoadApp = async () => (await entry()).loadApp();

const api: Api = {
  mount: (element, options = {}) => mountWidget(element, options, loadApp),
  readPage: async () => (await entry()).readPage(),
  searchSite: async (...args) => (await entry()).searchSite(...args),
};
Object.assign(window, { Sidelong: api });
defineChatElement(loadApp);

const show = (): void => {
  const options = { ...optionsFrom(script), launcher: true };
  api.widget = createWidget(document.body, options, loadApp);
  void openIfShown(api.widget, options);
};

if (!script.hasAttribute('data-manual')) {
  if (document.body) show();
  else addEventListener('DOMContentLoaded', show);
}
