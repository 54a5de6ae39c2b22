import { layoutFlags, OCRClient, type TextItem } from 'tesseract-wasm';
import { SidelongError } from '../../../base/failure.ts';
import { workerUrl } from '../../../models/on-device/worker-url.ts';
import { fetchShipped, SHIPPED } from '../content/shipped.ts';
import type { Placed } from '../layout/lines.ts';
import type { Ocr } from './ocr.ts';

/** Photographs, handwriting and other alphabets come out as letters too, but with less confidence than this. */
const MIN_LINE_CONFIDENCE = 0.55;
const SURE = 0.75;

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

function confidence(words: TextItem[]): number {
  const letters = words.reduce((count, { text }) => count + text.length, 0);
  return words.reduce((total, word) => total + word.confidence * word.text.length, 0) / (letters || 1);
}

/** A word's box depends on its letters, so all the words of a line get the line's baseline and size. */
function toPlaced(words: TextItem[], height: number): Placed[] {
  const lines: TextItem[][] = [];
  for (const word of words.filter(({ text }) => text.trim())) {
    if (word.flags & layoutFlags.StartOfLine || !lines.length) lines.push([]);
    lines.at(-1)?.push(word);
  }
  const sizeOf = (line: TextItem[]): number => 1.25 * median(line.map(({ rect }) => rect.bottom - rect.top));
  const sure = lines.filter((line) => confidence(line) >= MIN_LINE_CONFIDENCE);
  const usual = median(sure.map(sizeOf));
  return sure.flatMap((line) => {
    const y = height - median(line.map(({ rect }) => rect.bottom));
    const size = sizeOf(line) > 1.45 * usual ? sizeOf(line) : usual;
    return line.map(({ text, rect }) => ({
      text: `${text} `,
      x: rect.left,
      y,
      width: rect.right - rect.left,
      size,
    }));
  });
}

function pixels(picture: HTMLCanvasElement, degrees: number): ImageData {
  const { width, height } = degrees % 180 ? { width: picture.height, height: picture.width } : picture;
  const context = new OffscreenCanvas(width, height).getContext('2d');
  if (!context) throw new Error('The picture is too large to draw.');
  context.translate(width / 2, height / 2);
  context.rotate((-degrees * Math.PI) / 180);
  context.drawImage(picture, -picture.width / 2, -picture.height / 2);
  return context.getImageData(0, 0, width, height);
}

async function recognize(client: OCRClient, picture: HTMLCanvasElement): Promise<Placed[]> {
  async function read(degrees: number): Promise<{ words: TextItem[]; height: number }> {
    const image = pixels(picture, degrees);
    await client.loadImage(image);
    return { words: await client.getTextBoxes('word'), height: image.height };
  }
  let best = await read(0);
  // The guess at which way is up is often wrong, so it is asked for only when upright fails, and then checked.
  const { rotation = 0 } =
    best.words.length && confidence(best.words) < SURE ? await client.getOrientation() : {};
  if (rotation) {
    const turned = await read(rotation);
    if (confidence(turned.words) > confidence(best.words)) best = turned;
  }
  return confidence(best.words) < MIN_LINE_CONFIDENCE ? [] : toPlaced(best.words, best.height);
}

/** Tesseract in a worker, which holds its memory until `close`. */
export async function startTesseract(): Promise<Ocr & { close(): void }> {
  const [wasmBinary, packed] = await Promise.all([
    fetchShipped(SHIPPED.ocrEngine()).then((response) => response.arrayBuffer()),
    fetchShipped(SHIPPED.ocrEnglish()),
  ]);
  const model = await new Response(packed.body?.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
  const worker = new Worker(workerUrl(SHIPPED.ocrWorker(), 'classic'));
  // A worker that the page's policy blocks would otherwise never answer.
  const failed = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new SidelongError('ocr_failed', 'OCR could not start on this page.'));
  });
  const client = new OCRClient({ wasmBinary, workerURL: SHIPPED.ocrWorker(), createWorker: () => worker });
  const close = (): void => worker.terminate();
  await Promise.race([client.loadModel(model), failed]).catch((error: unknown) => {
    close();
    throw error;
  });
  return { recognize: (picture) => Promise.race([recognize(client, picture), failed]), close };
}
