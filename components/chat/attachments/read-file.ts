import { SidelongError } from '../../../lib/common/failure.ts';
import { PROMPT_LIMITS } from '../../../lib/session/prompt-limits.ts';
import type { Attachment } from '../../../lib/session/transcript.ts';

const MAX_IMAGE_BYTES = 30_000_000;
/** Providers scale larger images down themselves, so more would only cost storage and time. */
const MAX_IMAGE_SIDE = 1568;
const MAX_UNTOUCHED_BYTES = 1_000_000;
const ACCEPTED_IMAGE = /^image\/(png|jpeg|webp)$/;

/** Throws a `SidelongError` that names the file and the cause. */
export async function readFile(file: File): Promise<Attachment> {
  const { name, type } = file;
  if (type.startsWith('image/') && type !== 'image/svg+xml') {
    return { type: 'image', name, dataUrl: await toDataUrl(await readImage(file)) };
  }
  return { type: 'text', name, text: await readText(file) };
}

const refusal = (file: File, cause: string): SidelongError =>
  new SidelongError('attachment_refused', `${file.name} ${cause}.`);

async function readImage(file: File): Promise<Blob> {
  if (file.size > MAX_IMAGE_BYTES) throw refusal(file, 'is larger than the limit of 30 MB for an image');
  const bitmap = await createImageBitmap(file).catch(() => {
    throw refusal(file, 'is not an image that this browser can open');
  });
  const scale = Math.min(1, MAX_IMAGE_SIDE / Math.max(bitmap.width, bitmap.height));
  if (scale === 1 && file.size <= MAX_UNTOUCHED_BYTES && ACCEPTED_IMAGE.test(file.type)) return file;

  const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
  const context = canvas.getContext('2d');
  if (!context) throw refusal(file, 'could not be scaled down');
  // JPEG has no transparency, and would turn it black.
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/jpeg', quality: 0.88 });
}

export function toDataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

async function readText(file: File): Promise<string> {
  if (file.size > PROMPT_LIMITS.characters) throw refusal(file, 'is larger than the limit of 1 MB for text');
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  if (text.includes('\0')) throw refusal(file, 'is neither text nor an image');
  if (!text.trim()) throw refusal(file, 'is empty');
  return text;
}

function decode(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // What Excel and older Windows programs write.
    return new TextDecoder('windows-1252').decode(bytes);
  }
}
