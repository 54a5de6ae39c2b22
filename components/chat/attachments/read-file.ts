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

/** With a `warning` for the user, if its text may have been misread. */
type ReadFile = Attachment & { warning?: string };

/** Throws a `SidelongError` that names the file and the cause. */
export async function readFile(
  file: File,
  strings: typeof addedStrings,
  maxUntouchedBytes = MAX_UNTOUCHED_BYTES,
): Promise<ReadFile> {
  const { name, type } = file;
  if (type.startsWith('image/') && type !== 'image/svg+xml') {
    return {
      type: 'image',
      name,
      dataUrl: await toDataUrl(await readImage(file, strings, maxUntouchedBytes)),
    };
  }
  return readText(file, strings);
}

/** For a site's model, whose images must all fit in one request. Each is made small, to leave room for more. */
export async function readFileWithin(
  file: File,
  strings: typeof addedStrings,
  maxImageBytes: number,
  others: Attachment[] = [],
): Promise<ReadFile> {
  const read = await readFile(
    file,
    strings,
    Math.min(MAX_UNTOUCHED_BYTES, maxImageBytes / PROMPT_LIMITS.files),
  );
  const bytes = [...others, read].reduce(
    (sum, each) => sum + (each.type === 'image' ? each.dataUrl.length : 0),
    0,
  );
  if (bytes <= maxImageBytes) return read;
  // A data URL takes four bytes for three.
  const size = Number(((maxImageBytes * 0.75) / 1e6).toPrecision(2));
  throw new SidelongError('attachment_refused', fill(strings.addedImagesTooLarge, { name: file.name, size }));
}

const refusal = ({ name }: File, template: string): SidelongError =>
  new SidelongError('attachment_refused', fill(template, { name }));

async function readImage(file: File, strings: typeof addedStrings, maxUntouchedBytes: number): Promise<Blob> {
  if (file.size > MAX_IMAGE_BYTES) throw refusal(file, strings.addedImageTooLarge);
  const bitmap = await createImageBitmap(file).catch(() => {
    throw refusal(file, strings.addedImageUnreadable);
  });
  const scale = Math.min(1, MAX_IMAGE_SIDE / Math.max(bitmap.width, bitmap.height));
  const usable = scale === 1 && ACCEPTED_IMAGE.test(file.type);
  if (usable && file.size <= maxUntouchedBytes) return file;

  const scaled = (side: number): number => Math.max(1, Math.round(side * scale));
  const canvas = new OffscreenCanvas(scaled(bitmap.width), scaled(bitmap.height));
  const context = canvas.getContext('2d');
  if (!context) throw refusal(file, strings.addedImageNotScaled);
  // JPEG has no transparency, and would turn it black.
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  const jpeg = await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.88 });
  return usable && file.size < jpeg.size ? file : jpeg;
}

async function readText(file: File, strings: typeof addedStrings): Promise<ReadFile> {
  if (file.size > PROMPT_LIMITS.characters) throw refusal(file, strings.addedTextTooLarge);
  const { guessText } = await import('../../../lib/base/guess-text.ts');
  const { text, encoding, doubtful } = await guessText(new Uint8Array(await file.arrayBuffer()));
  if (text.includes('\0')) throw refusal(file, strings.addedFileUnsupported);
  if (!text.trim()) throw refusal(file, strings.addedFileEmpty);
  const { name } = file;
  const warning = doubtful ? fill(strings.addedEncodingGuessed, { name, encoding }) : undefined;
  return { type: 'text', name, text, warning };
}
