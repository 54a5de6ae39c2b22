import { fromBase64 } from '../../../base/base64.ts';
import { jsonBytes } from '../../../base/json.ts';

/** More than any event adds around its one large value. */
const ENVELOPE_BYTES = 1024;
const MAX_IMAGE_SIDE = 2048;
const MIN_IMAGE_SIDE = 64;

export function fits(value: unknown, maxBytes: number): boolean {
  return jsonBytes(value) <= maxBytes - ENVELOPE_BYTES;
}

/** The text in pieces that each fit a message. No character is cut in two. */
export function splitToFit(text: string, maxBytes: number): string[] {
  if (text.length < 4 || fits(text, maxBytes)) return [text];
  const half = Math.floor(text.length / 2);
  const cut = /[\udc00-\udfff]/.test(text.charAt(half)) ? half - 1 : half;
  return [text.slice(0, cut), text.slice(cut)].flatMap((piece) => splitToFit(piece, maxBytes));
}

export interface FittedImage {
  dataUrl: string;
  /** Its size as a share of the original's. */
  scale: number;
}

/** The image as a PNG or JPEG that fits a message: with a lower quality if that is enough, or else smaller. */
export async function fitImage(dataUrl: string, maxBytes: number): Promise<FittedImage | undefined> {
  if (/^data:image\/(?:png|jpeg);/.test(dataUrl) && fits(dataUrl, maxBytes)) return { dataUrl, scale: 1 };
  const bitmap = await decode(dataUrl).catch(() => undefined);
  if (!bitmap) return undefined;
  const side = Math.max(bitmap.width, bitmap.height);
  let scale = Math.min(1, MAX_IMAGE_SIDE / side);
  do {
    const jpeg = toJpeg(bitmap, scale);
    if (fits(jpeg, maxBytes)) return { dataUrl: jpeg, scale };
    scale *= 0.75;
  } while (side * scale >= MIN_IMAGE_SIDE);
  return undefined;
}

/** Not by `fetch` or an `<img>`, which a host page's CSP may refuse. */
async function decode(dataUrl: string): Promise<ImageBitmap> {
  return createImageBitmap(new Blob([fromBase64(dataUrl)]));
}

function toJpeg(bitmap: ImageBitmap, scale: number): string {
  const canvas = document.createElement('canvas');
  canvas.width = Math.ceil(bitmap.width * scale);
  canvas.height = Math.ceil(bitmap.height * scale);
  const context = canvas.getContext('2d');
  if (context) {
    // JPEG would turn transparent pixels black.
    context.fillStyle = 'white';
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  }
  return canvas.toDataURL('image/jpeg', 0.6);
}
