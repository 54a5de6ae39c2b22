import type { FileContent } from '../content/content.ts';
import { toLines, toPhrases } from '../layout/lines.ts';
import { bodySize, toPassages } from '../layout/paragraphs.ts';
import { OCR_CAVEAT } from './ocr.ts';
import { withOcr } from './with-ocr.ts';

/** Tesseract is made for scans, whose letters have more pixels than a screenshot's. */
const SIDE = 2400;
const MAX_ENLARGEMENT = 3;
/** No letter fits in less. */
const MIN_SIDE = 10;

/** The text in a picture. One that the browser cannot open has none. */
export async function readPicture(file: Blob): Promise<FileContent> {
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  if (!bitmap || Math.min(bitmap.width, bitmap.height) < MIN_SIDE) return { passages: [], gaps: [] };
  const scale = Math.min(MAX_ENLARGEMENT, SIDE / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d');
  if (context) {
    // What is transparent would be black.
    Object.assign(context, { fillStyle: 'white', imageSmoothingQuality: 'high' }).fillRect(
      0,
      0,
      width,
      height,
    );
    context.drawImage(bitmap, 0, 0, width, height);
  }
  const phrases = toPhrases(toLines(await withOcr((ocr) => ocr.recognize(canvas))));
  return {
    passages: toPassages(phrases, bodySize(phrases)).map((markdown) => ({ markdown })),
    gaps: [{ code: 'ocr', message: `Only the picture's text was read, by OCR. ${OCR_CAVEAT}` }],
  };
}
