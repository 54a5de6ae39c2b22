import { chromeStore } from '../../extension/chrome/storage.ts';
import { LIST_BYTES, listOffer } from '../../lib/features/site-maps/actions/list.ts';
import { SiteActions } from '../../lib/features/site-maps/actions/site-actions.ts';
import { Workspace } from '../../lib/features/workspace/files/workspace.ts';

/** One `list` with nothing cached, as after the worker wakes. */
export async function timeList(url: string): Promise<{ ms: number; actions: number }> {
  const started = performance.now();
  const offer = await new SiteActions(new Workspace(chromeStore(chrome.storage.local))).offer(url);
  listOffer(offer, LIST_BYTES);
  return { ms: performance.now() - started, actions: offer.actions.length };
}

/** From the choice of a folder until the options page reports it loaded. */
export function timeUpload(name: string): Promise<number> {
  return new Promise((resolve) => {
    let started = 0;
    addEventListener(
      'change',
      () => {
        started = performance.now();
      },
      { capture: true, once: true },
    );
    const observer = new MutationObserver(() => {
      if (!document.querySelector('.workspace-status')?.textContent.includes(`Loaded ${name}.`)) return;
      observer.disconnect();
      resolve(performance.now() - started);
    });
    observer.observe(document.body, { subtree: true, childList: true });
  });
}
