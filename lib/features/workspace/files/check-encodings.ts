import { guessText } from '../../../base/guess-text.ts';
import { decodeText } from '../../../base/text-file.ts';
import { isBinary, type Problem } from '../../site-maps/index.ts';
import type { CheckoutFile } from './checkout.ts';

/** Names the files whose letters the workspace would misread. It is apart from `readCheckout` for the detector's size. */
export async function checkEncodings(files: Iterable<CheckoutFile>): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const { diskPath, bytes } of files) {
    const read = decodeText(bytes);
    if (isBinary(read)) continue;
    const { text, encoding } = await guessText(bytes);
    const message = `It seems to be saved as ${encoding}, so its letters will be misread. Save it as UTF-8.`;
    if (text !== read) problems.push({ severity: 'warning', file: diskPath, message });
  }
  return problems;
}
