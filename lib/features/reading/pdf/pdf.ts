import { SidelongError } from '../../../base/failure.ts';
import type { Gap, PageContent, Watcher } from '../content/content.ts';
import { type Phrase, toLines, toPhrases } from '../layout/lines.ts';
import { paragraphsOf } from '../layout/markdown.ts';
import { bodySize, toPassages } from '../layout/paragraphs.ts';
import { OCR_CAVEAT, type Ocr } from '../ocr/ocr.ts';
import { LIMITS } from '../reader/blocks/gaps.ts';
import { sum } from '../reader/blocks/outline.ts';
import { annotationsOf, commentsIn, withFields } from './annotations.ts';
import { type CharacterMaps, openPdf, type Pdf, placedText } from './document.ts';
import { checkSize } from './pdf-bytes.ts';
import { hasText, isGarbled, isPicture, isSparse, lettersIn, recognizePage } from './scans.ts';

/** What only some hosts can offer. Whatever goes unread without them is named in the gaps. */
export interface PdfAdapters extends Watcher {
  characterMap?: CharacterMaps;
  ocr?: Ocr;
}

interface Page {
  phrases: Phrase[];
  comments: string[];
  /** A picture that is unread, one that OCR read, or one that it had no time for. */
  scan?: 'unread' | 'recognized' | 'skipped';
}

/** Looking for pictures is slow. After this many pages with little text, the others are taken to be like the last. */
const MAX_PROBES = 60;
const MAX_OCR_PAGES = 50;
/** A reading may take three minutes in all. */
const OCR_MS = 120_000;

async function readPages(pdf: Pdf, { signal, onProgress }: Watcher): Promise<Page[]> {
  const pages: Page[] = [];
  const count = Math.min(pdf.numPages, LIMITS.pdfPages);
  let probes = 0;
  let wasPicture = false;
  async function readPage(number: number): Promise<Page> {
    const page = await pdf.getPage(number);
    const [drawn, annotations] = await Promise.all([placedText(page), annotationsOf(page)]);
    const pieces = isGarbled(drawn) ? [] : drawn;
    let isScan = pieces !== drawn;
    if (!isScan && isSparse(pieces)) {
      if (probes++ < MAX_PROBES) isScan = wasPicture = await isPicture(page, pieces);
      else isScan = wasPicture || !hasText(pieces);
    }
    page.cleanup();
    const phrases = toPhrases(withFields(toLines(pieces), annotations));
    return { phrases, comments: commentsIn(annotations), scan: isScan ? 'unread' : undefined };
  }
  for (let chars = 0; pages.length < count && chars < LIMITS.chars; ) {
    signal?.throwIfAborted();
    // A damaged page is reported with the pictures.
    const page = await readPage(pages.length + 1).catch(
      (): Page => ({ phrases: [], comments: [], scan: 'unread' }),
    );
    chars += sum(page.phrases, ({ text }) => text.length);
    pages.push(page);
    onProgress?.(pages.length / count);
  }
  return pages;
}

/** Keeps a page's own text, which is exact, unless OCR finds clearly more. */
async function recognizeScans(
  pdf: Pdf,
  pages: Page[],
  ocr: Ocr,
  { signal, onProgress }: Watcher,
): Promise<void> {
  const scans = [...pages.entries()].filter(([, { scan }]) => scan);
  const deadline = Date.now() + OCR_MS;
  for (const [done, [index, page]] of scans.entries()) {
    signal?.throwIfAborted();
    if (done >= MAX_OCR_PAGES || Date.now() > deadline) {
      page.scan = 'skipped';
      continue;
    }
    onProgress?.(done / Math.min(scans.length, MAX_OCR_PAGES));
    try {
      const drawn = await pdf.getPage(index + 1);
      const phrases = toPhrases(toLines(await recognizePage(drawn, ocr)));
      drawn.cleanup();
      if (lettersIn(phrases) > 1.1 * lettersIn(page.phrases) + 5)
        Object.assign(page, { phrases, scan: 'recognized' });
    } catch {
      // The page stays unread, and the gaps say so. The other pages' text is still worth having.
    }
  }
}

/** Such as "2, 5-9". */
function ranges(numbers: number[]): string {
  return numbers
    .map((n, i) => (numbers[i - 1] !== n - 1 ? `, ${n}` : numbers[i + 1] === n + 1 ? '' : `-${n}`))
    .join('')
    .slice(2);
}

function scanGaps(pages: Page[]): Gap[] {
  const gap = (kind: Page['scan'], code: string, message: (list: string) => string): Gap[] => {
    const numbers = pages.flatMap(({ scan }, index) => (scan === kind ? index + 1 : []));
    return numbers.length ? [{ code, message: message(ranges(numbers)) }] : [];
  };
  return [
    ...gap(
      'recognized',
      'ocr',
      (list) => `These pages are pictures, and were read by OCR: ${list}. ${OCR_CAVEAT}`,
    ),
    ...gap(
      'unread',
      'pdf_pages_without_text',
      (list) => `These pages are scans or pictures, whose text could not be read: ${list}.`,
    ),
    ...gap(
      'skipped',
      'too_large',
      (list) =>
        `OCR stops after ${MAX_OCR_PAGES} pages or two minutes, so these scans were not read: ${list}.`,
    ),
  ];
}

/** Reads a PDF page by page. It throws when the file is locked, damaged, too large, or a scan that gave no text. */
export async function readPdf(
  bytes: Uint8Array,
  source: { url: string; title: string },
  { characterMap, ocr, ...watcher }: PdfAdapters = {},
): Promise<PageContent> {
  checkSize(bytes.length);
  let lacksMap = false;
  const pdf = await openPdf(bytes, async (name) => {
    const map = await characterMap?.(name).catch(() => undefined);
    lacksMap ||= !map;
    return map;
  });
  try {
    const pages = await readPages(pdf, watcher);
    if (ocr) await recognizeScans(pdf, pages, ocr, watcher);
    if (!pages.some(({ phrases, comments }) => hasText(phrases) || comments.length)) {
      throw new SidelongError('pdf_scan', 'This PDF has no text that can be read. It is probably a scan.');
    }
    const gaps = scanGaps(pages);
    if (lacksMap) {
      const message =
        'Some Chinese, Japanese or Korean text is missing, since its character map could not be loaded.';
      gaps.push({ code: 'pdf_character_map', message });
    }
    if (pages.length < pdf.numPages) {
      gaps.push({
        code: 'too_large',
        message: `Only the first ${pages.length} of ${pdf.numPages} pages were read.`,
      });
    }
    const body = bodySize(pages.flatMap(({ phrases }) => phrases));
    const passages = pages.flatMap(({ phrases, comments, scan }, index) =>
      [
        ...toPassages(phrases, scan === 'recognized' ? bodySize(phrases) : body),
        ...comments.flatMap(paragraphsOf),
      ].map((markdown) => ({ markdown, page: index + 1 })),
    );
    return { ...source, passages, gaps };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
