import { web } from '../../../lib/features/web/feature.ts';
import type { Feature } from '../../../lib/host/feature.ts';
import type { Host } from '../../../lib/host/host.ts';

export function chromeWeb(host: Host): Feature {
  return web(host, {
    // The API is there only once its optional permission is granted.
    isAllowed: () => chrome.search !== undefined,
    search: ({ id }, text) => chrome.search.query({ text, tabId: id }),
  });
}
