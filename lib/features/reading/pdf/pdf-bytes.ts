import { fromBase64 } from '../../../base/base64.ts';
import { SidelongError, toFailure } from '../../../base/failure.ts';
import { LIMITS } from '../reader/blocks/gaps.ts';

const DOWNLOAD_MS = 120_000;

/** As base64 this just fits in one of Chrome's messages. */
export const MAX_FILE_BYTES = 45_000_000;

export function checkSize(bytes: number, limit = LIMITS.pdfBytes): void {
  if (bytes > limit)
    throw new SidelongError('pdf_too_large', `This file is over the limit of ${limit / 1e6} MB.`);
}

export const checkEncodedSize = (data: string): void =>
  checkSize((data.length - data.indexOf(',') - 1) * 0.75, MAX_FILE_BYTES);

export function decodeFile(data: string): Uint8Array<ArrayBuffer> {
  checkEncodedSize(data);
  try {
    // An empty file's data URL may have no comma.
    return fromBase64(data === 'data:' ? '' : data);
  } catch (cause) {
    throw new SidelongError('file_unreadable', 'The file did not arrive as base64.', { cause });
  }
}

/** Chrome's viewer does not share the file that it shows, so it is fetched again, from the cache if possible. */
export async function downloadPdf(url: string, limit = LIMITS.pdfBytes): Promise<Blob> {
  try {
    const signal = AbortSignal.timeout(DOWNLOAD_MS);
    const response = await fetch(url, { credentials: 'include', cache: 'force-cache', signal });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    if (response.headers.get('content-type')?.includes('html')) throw new Error('the server sent a web page');
    checkSize(Number(response.headers.get('content-length')), limit);
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    let size = 0;
    for await (const chunk of response.body) {
      size += chunk.length;
      checkSize(size, limit);
      chunks.push(chunk);
    }
    return new Blob(chunks);
  } catch (cause) {
    if (cause instanceof SidelongError) throw cause;
    const reason = toFailure(cause).message;
    const message = `The PDF could not be fetched again (${reason}). Save it, and attach the file.`;
    throw new SidelongError('pdf_unreachable', message, { cause });
  }
}
