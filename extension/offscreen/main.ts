import { attempt } from '../../lib/base/failure.ts';
import { type OffscreenCall, services } from './services.ts';

async function serve({ service, method, args }: OffscreenCall): Promise<unknown> {
  return Reflect.get(await services[service](), method)(...args);
}

chrome.runtime.onMessage.addListener((message: OffscreenCall | undefined, sender, respond) => {
  // Content scripts can send here too, and these services act with the extension's rights.
  const isWorker = !sender.tab && sender.url === chrome.runtime.getURL('background.js');
  if (!isWorker || message?.type !== 'offscreen.call') return false;
  void attempt(() => serve(message)).then(respond);
  return true;
});
