import { toFailure } from '../../../lib/base/failure.ts';
import type { Tab } from '../../../lib/base/tabs.ts';
import type { FileContent, PageContent, Watcher } from '../../../lib/features/reading/content/content.ts';
import { checkEncodedSize } from '../../../lib/features/reading/pdf/pdf-bytes.ts';
import { offscreen } from '../../chrome/offscreen.ts';
import { stayAwake } from '../../chrome/stay-awake.ts';
import { reader, withProgress } from './reader-script.ts';

const files = offscreen<typeof import('./files.offscreen.ts')>('files');

type Source = Pick<PageContent, 'url' | 'title'>;

function parse(file: Source & { data?: string }, watcher: Watcher): Promise<PageContent> {
  const { signal = new AbortController().signal } = watcher;
  return withProgress(files.readPdf(file, signal), () => files.progress(file.url), watcher);
}

/** The frame fetches its own file, and so gets it with the same cookies and from the same cache as before. */
export async function readPdfIn(
  target: chrome.scripting.InjectionTarget,
  { url, title }: Source,
  watcher: Watcher = {},
): Promise<PageContent> {
  return parse({ url, title, data: await reader(target).pdfAsDataUrl() }, watcher);
}

export async function readPdfTab(tab: Tab, url: string, watcher: Watcher): Promise<PageContent> {
  const source = { url, title: tab.title };
  const inTab = (): Promise<PageContent> => readPdfIn({ tabId: tab.id }, source, watcher);
  // Only the tab itself has its incognito cookies, or can open its site's blobs.
  if (tab.incognito || url.startsWith('blob:')) return inTab();
  return parse(source, watcher).catch((error: unknown) => {
    if (toFailure(error).code !== 'pdf_unreachable') throw error;
    return inTab();
  });
}

export async function readAttachedFile(data: string, name: string): Promise<FileContent> {
  checkEncodedSize(data);
  const sleepAgain = stayAwake();
  return files.readFile(data, name).finally(sleepAgain);
}
