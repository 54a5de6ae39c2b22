import type { Tab } from '../../../lib/base/tabs.ts';
import type {
  PageContent,
  Passage,
  ReadOptions,
  Watcher,
} from '../../../lib/features/reading/content/content.ts';
import { holds } from '../../../lib/features/reading/pdf/viewer.ts';
import { withPdfs } from '../../../lib/features/reading/reader/framed-pdfs.ts';
import { joinFrames, PDF } from '../../../lib/features/reading/reader/frames.ts';
import { unlessSlow } from '../../chrome/frames.ts';
import { readPdfIn, readPdfTab } from './files.ts';
import { reader, withProgress } from './reader-script.ts';

/** A frame that hangs is named as unreachable, and holds up the answer no longer than this. */
const FRAME_MS = 6000;
const MAX_FRAMES = 40;

/** The frames that their parents cannot enter or that show a PDF, largest first. With `origin`, only that origin's. */
async function foreignFrames(tabId: number, origin = ''): Promise<chrome.scripting.InjectionTarget[]> {
  const frames = await unlessSlow(
    chrome.scripting.executeScript({
      target: { tabId, allFrames: true },
      injectImmediately: true,
      args: [origin],
      func: (wanted: string) => {
        const isForeign = window !== top && (!frameElement || document.contentType === 'application/pdf');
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

/** Frames are joined here, so that no page's process ever sees the text of another origin. */
export async function readTab(tab: Tab, options: ReadOptions, watcher: Watcher = {}): Promise<PageContent> {
  const { signal = new AbortController().signal } = watcher;
  const page = reader({ tabId: tab.id });
  const top = await withProgress(page.read(options, signal), () => page.progress(), watcher);
  if (top.contentType === PDF) return readPdfTab(tab, top.content.url, watcher);
  const targets = top.foreign.length ? await foreignFrames(tab.id) : [];
  const frames = await Promise.all(
    targets.map(async (target) => {
      const reading = reader(target).read({ ...options, withinMs: FRAME_MS / 2 }, signal);
      return (
        (await unlessSlow(
          reading.then((frame) => [{ ...frame, target }]),
          FRAME_MS,
        )) ?? []
      );
    }),
  );
  return joinFrames(
    top,
    await withPdfs(top, frames.flat(), ({ target, content }) => readPdfIn(target, content, watcher), signal),
  );
}

async function bringToFront({ id, windowId }: Tab): Promise<void> {
  await chrome.tabs.update(id, { active: true });
  // Focusing the window that has the focus would take it from the chat.
  if ((await chrome.windows.getLastFocused()).id !== windowId)
    await chrome.windows.update(windowId, { focused: true });
}

/** In the tab's own PDF, or else in the frame whose PDF has the passage. */
async function turnToPage(tab: Tab, passage: Passage, origin: string): Promise<boolean> {
  const page = { markdown: '', page: passage.page };
  if (await reader({ tabId: tab.id }).turnToPage(page)) return true;
  for (const target of await foreignFrames(tab.id, origin)) {
    if (await readPdfIn(target, tab).then(holds(passage), () => false))
      return reader(target).turnToPage(page);
  }
  return false;
}

export async function revealInTab(tab: Tab, passage: Passage): Promise<boolean> {
  await bringToFront(tab);
  // A frame is shown only the passages that came from its origin: its process is not to learn the others.
  const origin = passage.frameOrigin ?? new URL(tab.url).origin;
  if (passage.page !== undefined) return turnToPage(tab, passage, origin);
  if (!passage.frameOrigin && (await reader({ tabId: tab.id }).reveal(passage))) return true;
  for (const target of await foreignFrames(tab.id, origin)) {
    if (await unlessSlow(reader(target).reveal(passage), FRAME_MS)) return true;
  }
  return false;
}
