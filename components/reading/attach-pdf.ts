import { MAX_ADDED } from '../../lib/agent/reading/added-schema.ts';
import { SidelongError, toFailure } from '../../lib/common/failure.ts';
import { checkPdfSize, MAX_ENCODED_PDF_BYTES } from '../../lib/page/reader/pdf-bytes.ts';
import type { Session } from '../../lib/session/store.ts';
import { toDataUrl } from '../chat/attachments/read-file.ts';
import type { Draft } from '../chat/draft.ts';

/** Adds a PDF's text to the draft. Throws a `SidelongError` that names the file and the cause. */
export async function attachPdf(file: File, draft: Draft, session: Session): Promise<void> {
  try {
    if ((draft.getState().documents?.length ?? 0) >= MAX_ADDED) {
      throw new Error(`A message can hold at most ${MAX_ADDED} PDFs.`);
    }
    checkPdfSize(file.size, MAX_ENCODED_PDF_BYTES);
    const read = await session.request('reading.pdf', { name: file.name, data: await toDataUrl(file) });
    draft.setState(({ documents = [] }) => ({ documents: [...documents, read] }));
  } catch (cause) {
    throw new SidelongError('attachment_refused', `${file.name}: ${toFailure(cause).message}`, { cause });
  }
}
