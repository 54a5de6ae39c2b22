import { defineChatElement } from './element.ts';
import { optionsFrom } from './options/attributes.ts';
import type { Widget } from './options/options.ts';
import { createWidget, type LoadApp, mountWidget, openIfShown } from './shell.ts';

type Api = typeof import('./index.ts') & {
  /** The widget that the script tag shows by itself. */
  widget?: Widget;
};

const script = document.currentScript;
if (!(script instanceof HTMLScriptElement)) throw new Error('Load sidelong.js with a classic <script> tag.');

const beside = <Module>(file: string): Promise<Module> =>
  import(/* @vite-ignore */ new URL(file, script.src).href);
const loadApp: LoadApp = () => beside('app.js');

const api: Api = {
  mount: (element, options = {}) => mountWidget(element, options, loadApp),
  readPage: async () => (await beside<Api>('index.js')).readPage(),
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
