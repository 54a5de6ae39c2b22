import { toDataUrl } from '../../../lib/base/base64.ts';
import { SidelongError } from '../../../lib/base/failure.ts';

import { PROMPT_LIMITS } from '../../../lib/chat/prompt-limits.ts';
import type { Attachment } from '../../../lib/chat/transcript.ts';
import type { addedStrings } from '../../strings/added.ts';
import { fill } from '../../strings/use-strings.ts';

const MAX_IMAGE_BYTES = 30_000_000;
/** Providers scale larger images down themselves, so more would only cost storage and time. */
const MAX_IMAGE_SIDE = 1568;
const MAX_UNTOUCHED_BYTES = 1_000_000;
const ACCEPTED_IMAGE = /^image\/(png|jpeg|webp)$/;

/** Throws a `SidelongError` that names the file and the cause. */
export async function readFile(file: File, strings: typeof addedStrings): Promise<Attachment> {
  const { name, type } = file;
  if (type.startsWith('image/') && type !== 'image/svg+xml') {
    return { type: 'image', name, dataUrl: await toDataUrl(await readImage(file, strings)) };
  }
  return { type: 'text', name, text: await readText(file, strings) };
}

const refusal = ({ name }: File, template: string): SidelongError =>
  new SidelongError('attachment_refused', fill(template, { name }));

async function readImage(file: File, strings: typeof addedStrings): Promise<Blob> {
  if (file.size > MAX_IMAGE_BYTES) throw refusal(file, strings.addedImageTooLarge);
  const bitmap = await createImageBitmap(file).catch(() => {
    throw refusal(file, strings.addedImageUnreadable);
  });
  const scale = Math.min(1, MAX_IMAGE_SIDE / Math.max(bitmap.width, bitmap.height));
  if (scale === 1 && file.size <= MAX_UNTOUCHED_BYTES && ACCEPTED_IMAGE.test(file.type)) return file;

  const scaled = (side: number): number => Math.max(1, Math.round(side * scale));
  const canvas = new OffscreenCanvas(scaled(bitmap.width), scaled(bitmap.height));
  const context = canvas.getContext('2d');
  if (!context) throw refusal(file, strings.addedImageNotScaled);
  // JPEG has no transparency, and would turn it black.
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/jpeg', quality: 0.88 });
}

async function readText(file: File, strings: typeof addedStrings): Promise<string> {
  if (file.size > PROMPT_LIMITS.characters) throw refusal(file, strings.addedTextTooLarge);
  const { decodeText } = await import('../../../lib/base/text-file.ts');
  const text = decodeText(new Uint8Array(await file.arrayBuffer()));
  if (text.includes('\0')) throw refusal(file, strings.addedFileUnsupported);
  if (!text.trim()) throw refusal(file, strings.addedFileEmpty);
  return text;
}
