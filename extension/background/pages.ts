import type { Pages } from '../../lib/page/pages.ts';
import { readTab, revealInTab } from './reading.ts';
import { frontTab, listTabs } from './tabs.ts';

export const chromePages: Pages = { front: frontTab, list: listTabs, read: readTab, reveal: revealInTab };
