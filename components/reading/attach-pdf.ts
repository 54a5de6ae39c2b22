import { type AddedDocument, MAX_ADDED } from '../../lib/agent/reading/added-schema.ts';
import { toDataUrl } from '../../lib/common/base64.ts';
import { SidelongError, toFailure } from '../../lib/common/failure.ts';
import { checkPdfSize, MAX_ENCODED_PDF_BYTES } from '../../lib/page/reader/pdf-bytes.ts';
import type { MenuContext } from '../chat/menu/menu-source.ts';
import { addedStrings } from '../strings/added.ts';
import { fill } from '../strings/use-strings.ts';

/** Adds a PDF's text to the draft. Throws a `SidelongError` that names the file and the cause. */
export async function attachPdf(file: File, { draft, session, localize }: MenuContext): Promise<void> {
  // With no passages it shows as busy, and holds the message back.
  const pending: AddedDocument = { title: file.name, passages: [], gaps: [] };
  const settle = (read: AddedDocument[]): void =>
    draft.setState(({ documents = [] }) => ({
      documents: documents.flatMap((it) => (it === pending ? read : it)),
    }));
  try {
    const { documents = [] } = draft.getState();
    if (documents.length >= MAX_ADDED)
      throw new Error(fill(localize(addedStrings).addedTooManyPdfs, { count: MAX_ADDED }));
    checkPdfSize(file.size, MAX_ENCODED_PDF_BYTES);
    draft.setState({ documents: [...documents, pending] });
    settle([await session.request('reading.pdf', { name: file.name, data: await toDataUrl(file) })]);
  } catch (cause) {
    settle([]);
    throw new SidelongError('attachment_refused', `${file.name}: ${toFailure(cause).message}`, { cause });
  }
}
