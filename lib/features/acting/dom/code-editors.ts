import { isSealed } from '../../../page/off-limits.ts';
import { holdsSealed } from '../../../page/text.ts';

// These editors draw their text themselves, and take keys in a field that nobody sees.

const EDITOR = '.monaco-editor, .CodeMirror, .ace_editor';
const INPUT = '.native-edit-context, textarea:not([aria-hidden=true])';
const LINE = '.view-line, .CodeMirror-code .CodeMirror-line, .ace_line';

/** The part of `EditContext` that typing needs. */
interface EditContext extends EventTarget {
  text: string;
  selectionStart: number;
  selectionEnd: number;
  updateText(start: number, end: number, text: string): void;
  updateSelection(start: number, end: number): void;
}

declare global {
  interface Element {
    editContext?: EditContext | null;
  }
  var TextUpdateEvent: new (type: 'textupdate', init: object) => Event;
}

/** The hidden field of an element that is such an editor. */
export function inputOfEditor(element: Element): Element | undefined {
  return (element.matches(EDITOR) && element.querySelector(INPUT)) || undefined;
}

/** The editor whose hidden field this is. */
export function editorOf(field: Element): Element | undefined {
  const editor = field.matches(INPUT) && field.closest(EDITOR);
  return editor && inputOfEditor(editor) === field ? editor : undefined;
}

/** The text of an editor that is not a field or `contenteditable`, as far as it is drawn. */
export function drawnText(field: Element): string | undefined {
  const editor = editorOf(field);
  if (!editor) return isSealed(field) ? undefined : field.editContext?.text;
  if (holdsSealed(editor)) return undefined;
  return [...editor.querySelectorAll(LINE)]
    .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
    .map(({ textContent }) => textContent.replaceAll('\u00a0', ' ').replaceAll('\u200b', ''))
    .join('\n');
}

/** Replaces the selection, as the browser does for a real key. */
export function updateContext(context: EditContext, text: string): void {
  const [start = 0, end = 0] = [context.selectionStart, context.selectionEnd].sort((a, b) => a - b);
  const caret = start + text.length;
  context.updateText(start, end, text);
  context.updateSelection(caret, caret);
  const update = {
    text,
    updateRangeStart: start,
    updateRangeEnd: end,
    selectionStart: caret,
    selectionEnd: caret,
  };
  context.dispatchEvent(new TextUpdateEvent('textupdate', update));
}
