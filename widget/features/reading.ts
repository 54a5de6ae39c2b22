import type { Pages, Tab } from '../../lib/base/tabs.ts';
import { hostSelection } from './selection.ts';

export function hostTab(): Tab {
  return { id: 0, windowId: 0, url: location.href, title: document.title, incognito: false };
}

export const hostPages: Pages = {
  front: async () => hostTab(),
  list: async () => [hostTab()],
  read: async (_, options) =>
    (await import('../../lib/features/reading/reader/document.ts')).readDocument(options),
  readPdf: async (data, name) =>
    (await import('../../lib/features/reading/pdf/pdf.ts')).readEncodedPdf(data, { url: '', title: name }),
  selection: async () => ({ text: hostSelection() }),
  reveal: async (_, passage) =>
    (await import('../../lib/features/reading/reader/document.ts')).revealPassage(passage),
};
