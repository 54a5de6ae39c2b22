import type { Pages, Tab } from '../lib/page/pages.ts';
import { hostSelection } from './selection.ts';

export function hostTab(): Tab {
  return { id: 0, windowId: 0, url: location.href, title: document.title, incognito: false };
}

export const hostPages: Pages = {
  front: async () => hostTab(),
  list: async () => [hostTab()],
  read: async (_, options) => (await import('../lib/page/reader/index.ts')).readDocument(options),
  readPdf: async (data, name) =>
    (await import('../lib/page/reader/pdf.ts')).readEncodedPdf(data, { url: '', title: name }),
  selection: async () => ({ text: hostSelection() }),
  reveal: async (_, passage) => (await import('../lib/page/reader/index.ts')).revealPassage(passage),
};
