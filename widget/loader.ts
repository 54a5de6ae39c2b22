type Api = typeof import('./index.ts');

const { src, dataset } = document.currentScript as HTMLScriptElement;
const load = (): Promise<Api> => import(/* @vite-ignore */ new URL('index.js', src).href);

const api: Api = {
  mount: async (...args) => (await load()).mount(...args),
  readPage: async () => (await load()).readPage(),
};
Object.assign(window, { Sidelong: api });

function showLauncher(): void {
  const host = document.body.appendChild(document.createElement('div'));
  host.dataset.sidelong = 'launcher';
  const shadow = host.attachShadow({ mode: 'open' });
  const frame = shadow.appendChild(document.createElement('div'));
  const button = shadow.appendChild(document.createElement('button'));
  frame.style.cssText =
    'position:fixed;right:16px;bottom:64px;width:380px;height:560px;box-shadow:0 8px 28px #0004';
  frame.hidden = true;
  button.style.cssText = 'position:fixed;right:16px;bottom:16px';
  button.textContent = 'Open chat';
  button.onclick = () => {
    frame.hidden = !frame.hidden;
    if (!frame.firstChild) void api.mount(frame, dataset);
  };
  if ('open' in dataset) button.click();
}

if (!('manual' in dataset)) {
  if (document.body) showLauncher();
  else addEventListener('DOMContentLoaded', showLauncher);
}
