import type { getDocumentProxy } from 'unpdf';
import { SidelongError } from '../../../base/failure.ts';
import type { Gap, PageContent } from '../content/content.ts';
import { LIMITS } from '../reader/blocks/gaps.ts';
import { sum } from '../reader/blocks/outline.ts';
import { checkPdfSize, decodePdf } from './pdf-bytes.ts';
import { bodySize, type Placed, toLines, toPassages } from './pdf-layout.ts';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

/** A page with fewer letters has at most a page number or a scanner's stamp. */
const MIN_PAGE_LETTERS = 3;

async function open(bytes: Uint8Array): Promise<Pdf> {
  const { getDocumentProxy, getResolvedPDFJS } = await import('unpdf');
  // Outside the `try`: a library that fails to load is no fault of the file.
  await getResolvedPDFJS();
  try {
    // pdf.js takes the buffer away from its owner, so it gets a copy.
    return await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, useWasm: false });
  } catch (cause) {
    if (cause instanceof Error && cause.name === 'PasswordException') {
      throw new SidelongError('pdf_locked', 'This PDF is locked with a password, so it could not be read.');
    }
    throw new SidelongError('pdf_invalid', 'This file is damaged, or is not a PDF.', { cause });
  }
}

/** A damaged page reads as an empty one, and is reported with those. */
async function placedText(pdf: Pdf, number: number): Promise<Placed[]> {
  try {
    const page = await pdf.getPage(number);
    const { items } = await page.getTextContent();
    page.cleanup();
    return items.flatMap((item) => {
      if (!('str' in item)) return [];
      const [, , skew, scale, x, y] = item.transform;
      const size = Math.hypot(skew, scale);
      // Measured along the text's own upward direction, so that turned pages work too.
      return { text: item.str, y: (x * skew + y * scale) / (size || 1), size, endsLine: item.hasEOL };
    });
  } catch {
    return [];
  }
}

/** Such as "2, 5-9". */
function ranges(numbers: number[]): string {
  return numbers
    .map((n, i) => (numbers[i - 1] !== n - 1 ? `, ${n}` : numbers[i + 1] === n + 1 ? '' : `-${n}`))
    .join('')
    .slice(2);
}

/** Reads a PDF page by page. It throws when the file is locked, damaged, too large, or a scan with no text. */
export async function readPdf(
  bytes: Uint8Array,
  source: { url: string; title: string },
): Promise<PageContent> {
  checkPdfSize(bytes.length);
  const pdf = await open(bytes);
  try {
    const pages: ReturnType<typeof toLines>[] = [];
    for (let chars = 0; pages.length < Math.min(pdf.numPages, LIMITS.pdfPages) && chars < LIMITS.chars; ) {
      const lines = toLines(await placedText(pdf, pages.length + 1));
      chars += sum(lines, ({ text }) => text.length);
      pages.push(lines);
    }
    const textless = pages.flatMap((lines, index) => {
      const letters = sum(lines, ({ text }) => text.replace(/\P{L}/gu, '').length);
      return letters < MIN_PAGE_LETTERS && lines.length < 3 ? index + 1 : [];
    });
    if (textless.length === pages.length) {
      throw new SidelongError('pdf_scan', 'This PDF has no text that can be read. It is probably a scan.');
    }
    const gaps: Gap[] = [];
    if (textless.length) {
      const message = `These pages have no text that can be read, and may be scans or pictures: ${ranges(textless)}.`;
      gaps.push({ code: 'pdf_pages_without_text', message });
    }
    if (pages.length < pdf.numPages) {
      gaps.push({
        code: 'too_large',
        message: `Only the first ${pages.length} of ${pdf.numPages} pages were read.`,
      });
    }
    const body = bodySize(pages.flat());
    const passages = pages.flatMap((lines, index) =>
      toPassages(lines, body).map((markdown) => ({ markdown, page: index + 1 })),
    );
    return { ...source, passages, gaps };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

/** The same for base64, or a data URL. */
export async function readEncodedPdf(
  data: string,
  source: { url: string; title: string },
): Promise<PageContent> {
  return readPdf(decodePdf(data), source);
}
