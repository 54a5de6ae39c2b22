import type { Pages } from '../../lib/page/pages.ts';
import { readAttachedPdf, readTab, revealInTab } from './reading.ts';
import { selectionIn } from './selection.ts';
import { frontTab, listTabs } from './tabs.ts';

export const chromePages: Pages = {
  front: frontTab,
  list: listTabs,
  read: readTab,
  readPdf: readAttachedPdf,
  reveal: revealInTab,
  selection: selectionIn,
};
