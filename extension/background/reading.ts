import type { PageContent, Passage, ReadOptions } from '../../lib/page/content.ts';
import type { Tab } from '../../lib/page/pages.ts';
import type { ReaderScript } from '../content/reader.ts';
import { contentScript } from './content-script.ts';

const reader = contentScript<ReaderScript>('reader');

export function readTab(tab: Tab, options: ReadOptions): Promise<PageContent> {
  return reader({ tabId: tab.id }, 'read', options);
}

export function revealInTab(tab: Tab, passage: Passage): Promise<boolean> {
  return reader({ tabId: tab.id }, 'reveal', passage);
}
