import type { PageContent, Passage, Watcher } from '../content/content.ts';
import { downloadPdf } from '../pdf/pdf-bytes.ts';
import { readPdfOnce } from '../pdf/read-once.ts';
import { holds, turnToPage } from '../pdf/viewer.ts';
import { withPdfs } from '../reader/framed-pdfs.ts';
import { type FrameReading, joinFrames, PDF } from '../reader/frames.ts';
import { windowPath } from '../reader/window-path.ts';

// With no extension, a page's script can reach the PDFs that its own origin shows in frames.

function pdfWindows(view: Window = window): Window[] {
  return Array.from({ length: view.length }, (_, index) => view[index]).flatMap((frame) => {
    try {
      return frame?.document.contentType === PDF ? frame : frame ? pdfWindows(frame) : [];
    } catch {
      // It is of another origin.
      return [];
    }
  });
}

function readAt(url: string, watcher?: Watcher): Promise<PageContent> {
  const source = { url, title: '' };
  return downloadPdf(url).then((file) => readPdfOnce(file, source, watcher));
}

export async function joinOwnPdfs(top: FrameReading, watcher: Watcher): Promise<PageContent> {
  const frames = pdfWindows().map(
    (view): FrameReading => ({
      content: { url: view.location.href, title: '', passages: [], gaps: [] },
      contentType: PDF,
      path: windowPath(view),
      foreign: [],
    }),
  );
  return joinFrames(
    top,
    await withPdfs(top, frames, ({ content }) => readAt(content.url, watcher), watcher.signal),
  );
}

export async function revealInOwnPdf(passage: Passage): Promise<boolean> {
  for (const view of pdfWindows()) {
    if (await readAt(view.location.href).then(holds(passage), () => false)) return turnToPage(view, passage);
  }
  return false;
}
