import type { PageContent } from '../../../lib/features/reading/content/content.ts';
import { readPdf } from '../../../lib/features/reading/pdf/pdf.ts';
import { downloadPdf } from '../../../lib/features/reading/pdf/pdf-bytes.ts';

export { readEncodedPdf } from '../../../lib/features/reading/pdf/pdf.ts';

/** Each question reads the tab anew, and parsing a long file takes seconds. */
let last: { digest: string; content: PageContent } | undefined;

export async function readPdfAt(source: { url: string; title: string }): Promise<PageContent> {
  const bytes = new Uint8Array(await (await downloadPdf(source.url)).arrayBuffer());
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)).join();
  const content = last?.digest === digest ? last.content : await readPdf(bytes, source);
  last = { digest, content };
  return { ...content, ...source };
}
