import { attempt } from '../../../lib/base/failure.ts';
import type { Tab } from '../../../lib/base/tabs.ts';
import { SELECTION_TOPIC, type Selected } from '../../../lib/features/reading/content/content.ts';
import type { Host } from '../../../lib/host/host.ts';
import { contentScript } from '../../chrome/content-script.ts';
import type { SelectionScript } from './selection.content.ts';

const script = contentScript<SelectionScript>('selection');

/** What the user last chose Ask on. It may be in a frame or a PDF, where the script does not look. */
let asked: (Selected & Pick<Tab, 'id' | 'url'>) | undefined;

export async function selectionIn({ id, url }: Tab): Promise<Selected> {
  const own = await attempt(() => script({ tabId: id }).read());
  if (asked?.id === id && asked.url === url) return { text: asked.text, askedAt: asked.askedAt };
  return { text: own.ok ? own.value : '' };
}

export function askAbout(host: Host, { id, url }: Tab, text: string): Promise<void> {
  asked = { id, url, text, askedAt: Date.now() };
  return host.changed(SELECTION_TOPIC);
}

export function followSelection(host: Host): void {
  // A page may hold one from before this worker started.
  void host.changed(SELECTION_TOPIC);
  chrome.runtime.onMessage.addListener((message, { tab }) => {
    if (message !== 'selection.changed') return;
    if (asked?.id === tab?.id) asked = undefined;
    void host.changed(SELECTION_TOPIC);
  });
}
