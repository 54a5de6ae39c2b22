import { SidelongError } from '../../../base/failure.ts';
import type { FileContent, Passage } from '../content/content.ts';
import { textFragmentUrl } from '../content/text-fragment.ts';

const CHECK_MS = 10_000;

/** A citation has its passage as the model saw it, with some marks escaped. */
const lettersOf = ({ markdown }: Passage): string => markdown.replace(/[^\p{L}\d]/gu, '');

/** Tells which of a page's PDFs a passage is from. */
export const holds =
  (cited: Passage) =>
  ({ passages }: FileContent): boolean =>
    passages.some((passage) => passage.page === cited.page && lettersOf(passage) === lettersOf(cited));

/** It is not, if it answered a form or its link worked once. */
async function isServedAgain(url: string): Promise<boolean> {
  try {
    const signal = AbortSignal.timeout(CHECK_MS);
    const { ok, headers, body } = await fetch(url, { cache: 'no-store', signal });
    await body?.cancel();
    return ok && /pdf/i.test(headers.get('content-type') ?? '');
  } catch {
    return false;
  }
}

/** Chrome's viewer heeds `#page=` only as it loads, so the file is loaded again, unless that would lose it. */
export async function turnToPage(view: Window, passage: Passage): Promise<true> {
  const { location } = view;
  (view.frameElement ?? view.document.documentElement).scrollIntoView({
    block: 'center',
    behavior: 'instant',
  });
  if (location.protocol !== 'file:' && !(await isServedAgain(location.href))) {
    const message = `The passage is on page ${passage.page}. Turning there would load the PDF again, and the site no longer gives it.`;
    throw new SidelongError('pdf_not_turned', message);
  }
  location.replace(textFragmentUrl(location.href, passage));
  location.reload();
  return true;
}
