import { onSelectionSettled } from '../../lib/page/selection-settled.ts';
import { activeElement } from '../../lib/page/tree.ts';

let selected = '';
let field: Element | null | undefined;

/** The host page's last selection, unless it is a secret. It outlasts a click into the chat, which clears the real one. */
export async function hostSelection(): Promise<string> {
  const [text, holder] = [selected, field];
  return text && holder && (await import('../../lib/page/off-limits.ts')).isSecretField(holder) ? '' : text;
}

export function followSelection(onChange: () => void, signal: AbortSignal): void {
  let inChat = false;
  // Each chat on the page is told for itself.
  let told = '';
  function look(): void {
    if (inChat) return;
    selected = getSelection()?.toString().trim() ?? '';
    field = activeElement();
    if (selected !== told) onChange();
    told = selected;
  }
  function locate(event: Event): void {
    const entering = event
      .composedPath()
      .some((node) => node instanceof Element && node.matches('.sidelong'));
    // A press comes before the change that it causes, so a selection made a moment ago is still there.
    if (entering && event.type === 'pointerdown') look();
    inChat = entering;
  }
  look();
  onSelectionSettled(look, signal);
  for (const type of ['pointerdown', 'focusin']) addEventListener(type, locate, { capture: true, signal });
}
