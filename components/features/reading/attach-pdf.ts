import { toDataUrl } from '../../../lib/base/base64.ts';
import { SidelongError, toFailure } from '../../../lib/base/failure.ts';
import { type AddedDocument, MAX_ADDED } from '../../../lib/chat/added-schema.ts';
import type { Prompt } from '../../../lib/chat/transcript.ts';
import { checkPdfSize, MAX_ENCODED_PDF_BYTES } from '../../../lib/features/reading/pdf/pdf-bytes.ts';
import { addedStrings } from '../../strings/added.ts';
import { fill } from '../../strings/use-strings.ts';
import type { Draft } from '../../view/draft.ts';
import type { MenuContext } from '../../view/menu-source.ts';

/** The user may be on another site by now. The draft that holds the placeholder comes back when they do. */
function settle(draft: Draft, pending: AddedDocument, read: AddedDocument[]): void {
  const replace = ({ documents = [] }: Prompt): void => {
    if (!documents.includes(pending)) return;
    stop();
    draft.setState({ documents: documents.flatMap((it) => (it === pending ? read : it)) });
  };
  const stop = draft.subscribe(replace);
  replace(draft.getState());
}

/** Adds a PDF's text to the draft. Throws a `SidelongError` that names the file and the cause. */
export async function attachPdf(file: File, { draft, session, localize }: MenuContext): Promise<void> {
  // With no passages it shows as busy, and holds the message back.
  const pending: AddedDocument = { title: file.name, passages: [], gaps: [] };
  try {
    const { documents = [] } = draft.getState();
    if (documents.length >= MAX_ADDED)
      throw new Error(fill(localize(addedStrings).addedTooManyPdfs, { count: MAX_ADDED }));
    checkPdfSize(file.size, MAX_ENCODED_PDF_BYTES);
    draft.setState({ documents: [...documents, pending] });
    settle(draft, pending, [
      await session.request('reading.pdf', { name: file.name, data: await toDataUrl(file) }),
    ]);
  } catch (cause) {
    settle(draft, pending, []);
    throw new SidelongError('attachment_refused', `${file.name}: ${toFailure(cause).message}`, { cause });
  }
}
