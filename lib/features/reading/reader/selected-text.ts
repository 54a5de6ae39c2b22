import { isSecretField } from '../../../page/off-limits.ts';
import { activeElement } from '../../../page/tree.ts';

/** The text that the user has selected in this document. A password or a card number never counts. */
export function selectedText(): string {
  const field = activeElement();
  if (field && isSecretField(field)) return '';
  return getSelection()?.toString().trim() ?? '';
}
