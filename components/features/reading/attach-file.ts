import { toDataUrl } from '../../../lib/base/base64.ts';
import { SidelongError, toFailure } from '../../../lib/base/failure.ts';
import { type AddedDocument, MAX_ADDED } from '../../../lib/chat/added-schema.ts';
import { checkSize, MAX_FILE_BYTES } from '../../../lib/features/reading/pdf/pdf-bytes.ts';
import { addedStrings } from '../../strings/added.ts';
import { fill } from '../../strings/use-strings.ts';
import type { MenuContext } from '../../view/menu-source.ts';

/** Old and other formats are here too, to be refused with a word on how to save them. */
const DOCUMENT_NAME = /\.(?:pdf|doc[xm]?|dot[xm]|xl[st][xmb]?|pp[ts][xm]?|od[tsp])$/i;

async function addDocument(
  file: File,
  title: string,
  { draft, session, localize }: MenuContext,
): Promise<void> {
  // With no passages it shows as busy, and holds the message back.
  const pending: AddedDocument = { title, passages: [], gaps: [] };
  const { documents = [] } = draft.getState();
  if (documents.length >= MAX_ADDED)
    throw new Error(fill(localize(addedStrings).addedTooManyPdfs, { count: MAX_ADDED }));
  checkSize(file.size, MAX_FILE_BYTES);
  draft.setState({ documents: [...documents, pending] });
  let read: AddedDocument[] = [];
  try {
    const data = await toDataUrl(file);
    read = [{ ...(await session.request('reading.file', { name: file.name, data })), title }];
  } finally {
    draft.setState((now) => ({ documents: now.documents?.flatMap((it) => (it === pending ? read : it)) }));
  }
}

/** The picture is attached as well, for a model that is chosen later. One with no text in it is no fault. */
async function addPictureText(file: File, context: MenuContext): Promise<void> {
  const { session, localize } = context;
  if (await session.request('chat.seesImages').catch(() => true)) return;
  const title = fill(localize(addedStrings).addedPictureText, { name: file.name });
  await addDocument(file, title, context).catch((error: unknown) => {
    const { code, message } = toFailure(error);
    if (code !== 'no_text') session.notify({ code: 'attachment_refused', message: `${title}: ${message}` });
  });
}

/** Adds a document's text to the draft. Throws a `SidelongError` that names the file and the cause. */
export async function attachFile(file: File, context: MenuContext): Promise<boolean> {
  if (/^image\/(?!svg)/.test(file.type)) await addPictureText(file, context);
  if (file.type !== 'application/pdf' && !DOCUMENT_NAME.test(file.name)) return false;
  await addDocument(file, file.name, context).catch((cause: unknown) => {
    throw new SidelongError('attachment_refused', `${file.name}: ${toFailure(cause).message}`, { cause });
  });
  return true;
}
