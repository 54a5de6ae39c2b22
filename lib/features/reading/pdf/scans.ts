import type { Placed } from '../layout/lines.ts';
import type { Ocr } from '../ocr/ocr.ts';
import type { PageText, PdfPage } from './document.ts';

/** A page with fewer letters has at most a page number. */
const MIN_LETTERS = 3;
/** An archive's stamp, a fax's header and a caption are all shorter. */
const MAX_STAMP_LETTERS = 400;
/** With this much text on it, a picture is a background, or a scan that was recognized before. */
const MIN_LETTERS_ON_PICTURE = 20;
const MIN_PICTURE_SHARE = 0.3;
/** About 240 dots an inch on A4. */
const OCR_PIXELS = 5_500_000;

export const lettersIn = (pieces: Pick<Placed, 'text'>[]): number =>
  pieces.reduce((count, { text }) => count + text.replace(/\P{L}/gu, '').length, 0);

export const hasText = (pieces: Pick<Placed, 'text'>[]): boolean =>
  pieces.length >= 3 || lettersIn(pieces) >= MIN_LETTERS;

export const isSparse = (pieces: Placed[]): boolean => lettersIn(pieces) < MAX_STAMP_LETTERS;

/** A font that does not say what its glyphs mean gives control codes and private characters. */
export function isGarbled(pieces: Placed[]): boolean {
  const text = pieces.map((piece) => piece.text).join('');
  return text.length > 20 && text.replace(/[^\p{Cc}\p{Co}\ufffd]/gu, '').length > 0.3 * text.length;
}

/** Whether a page with little text may show more as a picture. It decodes the page's pictures, which is slow. */
export async function isPicture(page: PdfPage, pieces: PageText[]): Promise<boolean> {
  const { OPS } = await (await import('unpdf')).getResolvedPDFJS();
  const { fnArray, argsArray } = await page.getOperatorList();
  const pictures = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
  const saved: number[] = [];
  // A picture fills the unit square, so its area is how much the page's transforms enlarge that.
  let scale = 1;
  let area = 0;
  let shapes = 0;
  const enlarge = ([a = 1, b = 0, c = 0, d = 1]: Iterable<number>): void => {
    scale *= Math.abs(a * d - b * c);
  };
  for (const [at, op] of fnArray.entries()) {
    if (op === OPS.save || op === OPS.paintFormXObjectBegin) saved.push(scale);
    if (op === OPS.restore || op === OPS.paintFormXObjectEnd) scale = saved.pop() ?? 1;
    else if (op === OPS.transform) enlarge(argsArray[at]);
    else if (op === OPS.paintFormXObjectBegin) enlarge(argsArray[at][0] ?? []);
    else if (op === OPS.constructPath) shapes++;
    else if (pictures.includes(op)) area += scale;
  }
  // Letters may also be drawn as outlines.
  if (!hasText(pieces)) return area > 0 || shapes > 10;
  const [left = 0, bottom = 0, right = 0, top = 0] = page.view;
  const margin = 0.1 * (top - bottom);
  const inside = pieces.filter(({ y, upright }) => upright && y > bottom + margin && y < top - margin);
  const share = area / ((right - left) * (top - bottom));
  return share > MIN_PICTURE_SHARE && (share < 0.85 || lettersIn(inside) < MIN_LETTERS_ON_PICTURE);
}

/** The lines that OCR finds on the page as it is drawn, its stamps and fields included. */
export async function recognizePage(page: PdfPage, ocr: Ocr): Promise<Placed[]> {
  const { width, height } = page.getViewport({ scale: 1 });
  const scale = Math.sqrt(OCR_PIXELS / (width * height));
  const viewport = page.getViewport({ scale });
  const canvas = Object.assign(document.createElement('canvas'), {
    width: viewport.width,
    height: viewport.height,
  });
  // For the screen, pdf.js would wait for animation frames, which a hidden document never gets.
  await page.render({ canvas, viewport, intent: 'print' }).promise;
  const words = await ocr.recognize(canvas);
  canvas.width = 0;
  return words.map(({ text, x, y, width, size }) => ({
    text,
    x: x / scale,
    y: y / scale,
    width: width / scale,
    size: size / scale,
  }));
}
