import type { PageContent } from '../../../lib/features/reading/content/content.ts';
import { decodeFile, downloadPdf } from '../../../lib/features/reading/pdf/pdf-bytes.ts';
import { readPdfOnce } from '../../../lib/features/reading/pdf/read-once.ts';

export { readFile } from '../../../lib/features/reading/files/read-file.ts';

/** How far each reading under way has come, by its address. */
const shares = new Map<string, number>();

export const progress = (url: string): number | undefined => shares.get(url);

/** With no `data`, the file is fetched from its address. */
export async function readPdf(
  { data, ...source }: { url: string; title: string; data?: string },
  signal: AbortSignal,
): Promise<PageContent> {
  const file = data ? new Blob([decodeFile(data)]) : await downloadPdf(source.url);
  const onProgress = (share: number): void => void shares.set(source.url, share);
  return readPdfOnce(file, source, { signal, onProgress }).finally(() => shares.delete(source.url));
}
