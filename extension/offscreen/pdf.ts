import type { PageContent } from '../../lib/page/content.ts';
import { readPdf } from '../../lib/page/reader/pdf.ts';
import { downloadPdf } from '../../lib/page/reader/pdf-bytes.ts';

export { readEncodedPdf } from '../../lib/page/reader/pdf.ts';

export async function readPdfAt(source: { url: string; title: string }): Promise<PageContent> {
  const file = await downloadPdf(source.url);
  return readPdf(new Uint8Array(await file.arrayBuffer()), source);
}
