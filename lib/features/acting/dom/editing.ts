import { sleep } from '../../../base/async.ts';
import { SidelongError } from '../../../base/failure.ts';
import { describe } from '../../../page/accessibility.ts';
import { parseChord } from '../../../page/chord.ts';
import { refuseSecret } from '../../../page/off-limits.ts';
import { holdsSealed } from '../../../page/text.ts';
import { isEditingHost, isHtml, isTag, lineage } from '../../../page/tree.ts';
import { editorOf, updateContext } from './code-editors.ts';
import { fireKey, firePaste, USER_EVENT } from './events.ts';
import { requireFocus } from './focus.ts';

type TextField = HTMLInputElement | HTMLTextAreaElement;

const MAX_KEYS = 200;
const NOT_TYPED_INTO = /^(?:button|checkbox|file|hidden|image|radio|reset|submit)$/;
/** These hold one whole value, so there is nothing to append to. */
const FORMATS: Record<string, string> = {
  color: '#rrggbb',
  date: 'YYYY-MM-DD',
  'datetime-local': 'YYYY-MM-DDThh:mm',
  month: 'YYYY-MM',
  range: 'a number',
  time: 'hh:mm',
  week: 'YYYY-Www',
};

export function isTextField(element: Element): element is TextField {
  if (isTag(element, 'textarea')) return !editorOf(element);
  return isTag(element, 'input') && !NOT_TYPED_INTO.test(element.type);
}

/** The field or editor that typing at this element would change. */
export function editableAt(element: Element): HTMLElement | undefined {
  if (isTextField(element)) return element.readOnly || element.matches(':disabled') ? undefined : element;
  if (isHtml(element) && (element.editContext || editorOf(element))) return element;
  const host =
    isHtml(element) && element.isContentEditable ? lineage(element).find(isEditingHost) : undefined;
  return host && isHtml(host) ? host : undefined;
}

export function requireEditable(element: Element): HTMLElement {
  refuseSecret(element);
  const editable = editableAt(element);
  if (editable) refuseSecret(editable);
  if (editable && !holdsSealed(editable)) return editable;
  const hint = isTag(element, 'select') ? ' Use select.choose.' : '';
  throw new SidelongError('target_not_editable', `${describe(element)} does not take text.${hint}`);
}

/** Frameworks watch the element's own `value`, and ignore an `input` event if it was set through that. */
function setValue(field: TextField, value: string): void {
  Reflect.set(
    (isTag(field, 'input') ? HTMLInputElement : HTMLTextAreaElement).prototype,
    'value',
    value,
    field,
  );
}

/** Email and number inputs have no selection to read, so theirs is kept here. */
const whollySelected = new WeakSet<TextField>();

export function selectionOf(field: TextField): [start: number, end: number] {
  const { length } = field.value;
  return [field.selectionStart ?? (whollySelected.has(field) ? 0 : length), field.selectionEnd ?? length];
}

/** Replaces a range of a field's value. False if the page refused the edit. */
export function editField(field: TextField, text: string, range = selectionOf(field)): boolean {
  const edited = inputText(field, text, range);
  if (edited) field.dispatchEvent(new Event('change', { bubbles: true }));
  return edited;
}

function assertFits(field: TextField, length: number): void {
  if (field.maxLength < 0 || length <= Math.max(field.maxLength, field.value.length)) return;
  throw new SidelongError('invalid_input', `The field takes at most ${field.maxLength} characters.`);
}

/** Sends the events of a key around an edit. Enter could send the form, so a line break has none. */
function withKey(field: TextField, character: string, edit: () => boolean): boolean {
  if (/\p{Cc}/u.test(character)) return edit();
  const chord = parseChord(character, /[A-Z]/.test(character) ? ['shift'] : []);
  const done = fireKey(field, 'keydown', chord) && fireKey(field, 'keypress', chord) && edit();
  fireKey(field, 'keyup', chord);
  return done;
}

/** Types key by key, for the sake of masks and suggestions. False if the page took none of it. */
export async function typeInField(field: TextField, text: string): Promise<boolean> {
  const before = field.value;
  const [start, end] = selectionOf(field);
  assertFits(field, before.length - (end - start) + text.length);
  const characters = [...text];
  // A number or a date is no value until it is whole, and a long text is pasted.
  const whole = field.selectionStart === null || characters.length > MAX_KEYS || !text;
  let taken = false;
  if (whole) {
    taken = inputText(field, text, [start, end]);
    fireKey(field, 'keyup', parseChord(text.match(/(\P{Cc})\p{Cc}*$/u)?.[1] ?? 'Backspace'));
  }
  for (const character of whole ? [] : characters) {
    if (withKey(field, character, () => inputText(field, character, selectionOf(field)))) taken = true;
    // Frameworks render in a microtask, which between real keys has its turn.
    await Promise.resolve();
  }
  if (!taken && field.value === before) return false;
  field.dispatchEvent(new Event('change', { bubbles: true }));
  return true;
}

function inputText(field: TextField, text: string, [start, end]: [number, number]): boolean {
  const before = field.value;
  const format = FORMATS[field.type];
  const value = format ? text : before.slice(0, start) + text + before.slice(end);
  assertFits(field, value.length);
  const edit = {
    ...USER_EVENT,
    inputType: text ? 'insertText' : 'deleteContentBackward',
    data: text || null,
  };
  if (!field.dispatchEvent(new InputEvent('beforeinput', edit))) return false;

  setValue(field, value);
  if (value.trim() && !field.value) {
    setValue(field, before);
    throw new SidelongError('invalid_input', `The field takes ${format ?? `a ${field.type}`}.`);
  }
  whollySelected.delete(field);
  if (field.selectionStart !== null) field.setSelectionRange(start + text.length, start + text.length);
  field.dispatchEvent(new InputEvent('input', { ...edit, cancelable: false }));
  return true;
}

/** Editors learn of a new selection from this event, which the browser would send only later. */
export function announceSelection(element: Element): void {
  element.ownerDocument.dispatchEvent(new Event('selectionchange'));
}

/**
 * Editors that render only part of a long text must be asked by their own shortcut, since a selection of
 * the DOM would miss the rest. True if the editor took it.
 */
function tryShortcut(editor: Element, key: string): boolean {
  const chord = parseChord(key, [/Mac|iP/.test(navigator.platform) ? 'meta' : 'control']);
  const taken = !fireKey(editor, 'keydown', chord);
  fireKey(editor, 'keyup', chord);
  return taken;
}

export function selectContents(element: Element): void {
  if (isTextField(element)) {
    element.select();
    whollySelected.add(element);
    return;
  }
  element.editContext?.updateSelection(0, element.editContext.text.length);
  element.ownerDocument.getSelection()?.selectAllChildren(element);
  announceSelection(element);
}

const isEditor = (element: Element): boolean =>
  isEditingHost(element) || Boolean(element.editContext || editorOf(element));

export function selectAllText(element: Element): void {
  if (!isEditor(element) || !tryShortcut(element, 'a')) selectContents(element);
}

export function moveCaretToEnd(element: Element): void {
  if (isTextField(element)) {
    whollySelected.delete(element);
    if (element.selectionStart !== null)
      element.setSelectionRange(element.value.length, element.value.length);
  } else if (!isEditor(element) || !tryShortcut(element, 'End')) {
    const { editContext: context } = element;
    context?.updateSelection(context.text.length, context.text.length);
    let last: Node = element;
    while (last.lastChild && last.lastChild.nodeName !== 'BR') last = last.lastChild;
    element.ownerDocument.getSelection()?.collapse(last, last.nodeValue?.length ?? last.childNodes.length);
    announceSelection(element);
  }
}

function asHtml(text: string): string {
  const escaped = text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  const lines = escaped.split(/\r?\n/).map((line) => `<span style="white-space:pre-wrap">${line}</span>`);
  return lines.length > 1 ? lines.map((line) => `<p>${line}</p>`).join('') : lines.join('');
}

/** Runs one of the browser's editing commands, unless the editor handles `inputType` itself. */
export function command(editor: Element, inputType: string, name: string, data?: string): boolean {
  if (!editor.dispatchEvent(new InputEvent('beforeinput', { ...USER_EVENT, inputType, data }))) return true;
  requireFocus(editor);
  const { editContext: context } = editor;
  if (context) {
    const { selectionStart: start, selectionEnd: end } = context;
    if (!data && start === end && name !== 'insertParagraph')
      context.updateSelection(
        name === 'delete' ? Math.max(start - 1, 0) : start,
        name === 'delete' ? end : end + 1,
      );
    updateContext(context, data ?? (name === 'insertParagraph' ? '\n' : ''));
    return true;
  }
  return editor.ownerDocument.execCommand(name, false, data);
}

/** Puts text in place of a rich editor's selection, and tells how. */
export async function editRich(
  editor: Element,
  text: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  // Some editors take in a new selection only in their next task.
  await sleep(0, signal);
  requireFocus(editor);
  if (text) {
    if (!firePaste(editor, text, asHtml(text))) return 'paste';
    return command(editor, 'insertText', 'insertText', text) ? 'insertText' : undefined;
  }
  const taken = !fireKey(editor, 'keydown', parseChord('Backspace'));
  return taken || command(editor, 'deleteContentBackward', 'delete') ? 'delete' : undefined;
}
