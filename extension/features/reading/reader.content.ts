import { toDataUrl } from '../../../lib/base/base64.ts';
import type { Passage, ReadOptions } from '../../../lib/features/reading/content/content.ts';
import { textFragmentUrl } from '../../../lib/features/reading/content/text-fragment.ts';
import { downloadPdf, MAX_ENCODED_PDF_BYTES } from '../../../lib/features/reading/pdf/pdf-bytes.ts';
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
  return toDataUrl(await downloadPdf(location.href, MAX_ENCODED_PDF_BYTES));
}

/** Chrome's PDF viewer heeds `#page=` only as it loads. */
function turnToPage(passage: Passage): boolean {
  if (document.contentType !== 'application/pdf') return false;
  location.replace(textFragmentUrl(location.href, passage));
  location.reload();
  return true;
}

/** How far the reading under way has come. A page's script cannot call the worker, so the worker asks. */
let progress: number | undefined;

const api = {
  read(options: ReadOptions & Pick<Reading, 'withinMs'>, signal: AbortSignal): Promise<FrameReading> {
    progress = undefined;
    return readFrame({ ...options, signal, openShadow, onProgress: (share) => (progress = share) });
  },
  progress: () => progress,
  reveal: (passage: Passage) => reveal(passage, openShadow),
  pdfAsDataUrl,
  turnToPage,
};

export type ReaderScript = typeof api;

expose('reader', api);
