import type { Tab } from '../../../lib/base/tabs.ts';
import type {
  PageContent,
  Passage,
  ReadOptions,
  Watcher,
} from '../../../lib/features/reading/content/content.ts';
import { checkEncodedPdfSize } from '../../../lib/features/reading/pdf/pdf-bytes.ts';
import { joinFrames } from '../../../lib/features/reading/reader/frames.ts';
import { contentScript } from '../../chrome/content-script.ts';
import { unlessSlow } from '../../chrome/frames.ts';
import { offscreen } from '../../chrome/offscreen.ts';
import type { ReaderScript } from './reader.content.ts';

const pdf = offscreen<typeof import('./pdf.offscreen.ts')>('pdf');
const reader = contentScript<ReaderScript>('reader');

/** A frame that hangs is named as unreachable, and holds up the answer no longer than this. */
const FRAME_MS = 6000;
const MAX_FRAMES = 40;
const PROGRESS_MS = 400;

/** The frames that their parents cannot enter, largest first. With `origin`, only that origin's. */
async function foreignFrames(tabId: number, origin = ''): Promise<chrome.scripting.InjectionTarget[]> {
  const frames = await unlessSlow(
    chrome.scripting.executeScript({
      target: { tabId, allFrames: true },
      injectImmediately: true,
      args: [origin],
      func: (wanted: string) => {
        const isForeign = window !== top && !frameElement;
        return isForeign && (!wanted || wanted === location.origin) ? innerWidth * innerHeight : -1;
      },
    }),
    FRAME_MS,
  );
  return (frames ?? [])
    .filter(({ result = -1 }) => result >= 0)
    .sort((a, b) => (b.result ?? 0) - (a.result ?? 0))
    .slice(0, MAX_FRAMES)
    .map(({ documentId }) => ({ tabId, documentIds: [documentId] }));
}

async function readPdfTab(tab: Tab, url: string): Promise<PageContent> {
  const source = { url, title: tab.title };
  // Only the tab itself has its incognito cookies, or can open its site's blobs.
  if (!tab.incognito && !url.startsWith('blob:')) return pdf.readPdfAt(source);
  return pdf.readEncodedPdf(await reader({ tabId: tab.id }).pdfAsDataUrl(), source);
}

/** Frames are joined here, so that no page's process ever sees the text of another origin. */
export async function readTab(
  tab: Tab,
  options: ReadOptions,
  { signal = new AbortController().signal, onProgress }: Watcher = {},
): Promise<PageContent> {
  const page = reader({ tabId: tab.id });
  let isReading = true;
  const asking = setInterval(async () => {
    const share = await unlessSlow(page.progress(), PROGRESS_MS);
    if (isReading && share) onProgress?.(share);
  }, PROGRESS_MS);
  const top = await page.read(options, signal).finally(() => {
    isReading = false;
    clearInterval(asking);
  });
  if (top.contentType === 'application/pdf') return readPdfTab(tab, top.content.url);
  const targets = top.foreign.length ? await foreignFrames(tab.id) : [];
  const frames = await Promise.all(
    targets.map((target) =>
      unlessSlow(reader(target).read({ ...options, withinMs: FRAME_MS / 2 }, signal), FRAME_MS),
    ),
  );
  return joinFrames(
    top,
    frames.filter((frame) => frame !== undefined),
  );
}

export async function readAttachedPdf(data: string, name: string): Promise<PageContent> {
  checkEncodedPdfSize(data);
  return pdf.readEncodedPdf(data, { url: '', title: name });
}

async function bringToFront({ id, windowId }: Tab): Promise<void> {
  await chrome.tabs.update(id, { active: true });
  // Focusing the window that has the focus would take it from the chat.
  if ((await chrome.windows.getLastFocused()).id !== windowId)
    await chrome.windows.update(windowId, { focused: true });
}

export async function revealInTab(tab: Tab, passage: Passage): Promise<boolean> {
  await bringToFront(tab);
  if (passage.page !== undefined) {
    return reader({ tabId: tab.id }).turnToPage(passage);
  }
  if (!passage.frameOrigin && (await reader({ tabId: tab.id }).reveal(passage))) return true;
  // A frame is shown only the passages that came from its origin: its process is not to learn the others.
  const origin = passage.frameOrigin ?? new URL(tab.url).origin;
  for (const target of await foreignFrames(tab.id, origin)) {
    if (await unlessSlow(reader(target).reveal(passage), FRAME_MS)) return true;
  }
  return false;
}
