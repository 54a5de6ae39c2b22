import { isSecretField } from '../../../page/off-limits.ts';
import { activeElement } from '../../../page/tree.ts';

const SETTLE_MS = 150;

/** The text that the user has selected in this document. A password or a card number never counts. */
export function selectedText(): string {
  const field = activeElement();
  if (field && isSecretField(field)) return '';
  return getSelection()?.toString().trim() ?? '';
}

/** Calls back once a changing selection has come to rest. */
export function onSelectionSettled(listener: () => void, signal?: AbortSignal): void {
  let timer: ReturnType<typeof setTimeout>;
  const restart = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => signal?.aborted || listener(), SETTLE_MS);
  };
  document.addEventListener('selectionchange', restart, { signal });
}
