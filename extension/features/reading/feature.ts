import type { Pages } from '../../../lib/base/tabs.ts';
import { frontTab, listTabs } from '../../chrome/tabs.ts';
import { readAttachedPdf, readTab, revealInTab } from './reading.ts';
import { selectionIn } from './selection.ts';

export const chromePages: Pages = {
  front: frontTab,
  list: listTabs,
  read: readTab,
  readPdf: readAttachedPdf,
  reveal: revealInTab,
  selection: selectionIn,
};
