import { sha256 } from '@noble/hashes/sha2.js';
import type { PageContent, Watcher } from '../content/content.ts';

const MAX_REMEMBERED = 5;

/** By the files' hashes, the latest last. */
const readings = new Map<string, PageContent>();

/** Each question reads the tab anew, and a long file takes seconds to parse, or minutes by OCR. */
export async function readPdfOnce(
  file: Blob,
  source: { url: string; title: string },
  watcher?: Watcher,
): Promise<PageContent> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  // A page that is not served over HTTPS has no `subtle`.
  const hash = new Uint8Array((await crypto.subtle?.digest('SHA-256', bytes)) ?? sha256(bytes)).join();
  const content =
    readings.get(hash) ?? (await (await import('./whole-pdf.ts')).readWholePdf(bytes, source, watcher));
  readings.delete(hash);
  readings.set(hash, content);
  for (const old of [...readings.keys()].slice(0, -MAX_REMEMBERED)) readings.delete(old);
  return { ...content, ...source };
}
