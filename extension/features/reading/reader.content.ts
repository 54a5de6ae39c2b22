import { toDataUrl } from '../../../lib/base/base64.ts';
import type { Passage, ReadOptions } from '../../../lib/features/reading/content/content.ts';
import { textFragmentUrl } from '../../../lib/features/reading/content/text-fragment.ts';
import { downloadPdf, MAX_ENCODED_PDF_BYTES } from '../../../lib/features/reading/pdf/pdf-bytes.ts';
import { readFrame } from '../../../lib/features/reading/reader/read-frame.ts';
import { reveal } from '../../../lib/features/reading/reader/reveal.ts';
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

const api = {
  read: (options: ReadOptions) => readFrame(options, openShadow),
  reveal: (passage: Passage) => reveal(passage, openShadow),
  pdfAsDataUrl,
  turnToPage,
};

export type ReaderScript = typeof api;

expose('reader', api);
