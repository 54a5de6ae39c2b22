import { toDataUrl } from '../../../lib/base/base64.ts';
import type { Passage, ReadOptions } from '../../../lib/features/reading/content/content.ts';
import { downloadPdf, MAX_FILE_BYTES } from '../../../lib/features/reading/pdf/pdf-bytes.ts';
import { turnToPage } from '../../../lib/features/reading/pdf/viewer.ts';
import type { FrameReading } from '../../../lib/features/reading/reader/frames.ts';
import { readFrame } from '../../../lib/features/reading/reader/read-frame.ts';
import { reveal } from '../../../lib/features/reading/reader/reveal.ts';
import type { Reading } from '../../../lib/features/reading/reader/walk/reading.ts';
import { expose } from '../../chrome/expose.ts';

/** Only these can have a shadow root, and asking Chrome about the others would be time lost. */
const SHADOW_HOSTS = /-|^(?:article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;

function openShadow(element: Element): ShadowRoot | null {
  const mayHaveOne = element instanceof HTMLElement && SHADOW_HOSTS.test(element.localName);
  return element.shadowRoot ?? (mayHaveOne ? chrome.dom.openOrClosedShadowRoot(element) : null);
}

async function pdfAsDataUrl(): Promise<string> {
  if (document.contentType !== 'application/pdf') throw new Error('This frame shows no PDF.');
  return toDataUrl(await downloadPdf(location.href, MAX_FILE_BYTES));
}

/** How far the reading under way has come. */
let progress: number | undefined;

const api = {
  read(options: ReadOptions & Pick<Reading, 'withinMs'>, signal: AbortSignal): Promise<FrameReading> {
    progress = undefined;
    return readFrame({ ...options, signal, openShadow, onProgress: (share) => (progress = share) });
  },
  progress: () => progress,
  reveal: (passage: Passage) => reveal(passage, openShadow),
  pdfAsDataUrl,
  turnToPage: async (passage: Passage) =>
    document.contentType === 'application/pdf' && turnToPage(window, passage),
};

export type ReaderScript = typeof api;

expose('reader', api);
