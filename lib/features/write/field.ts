// Runs in the page. Edits go the way of a paste, so that an editor's own state and its Undo follow.
import { sleep } from '../../base/async.ts';
import { SidelongError } from '../../base/failure.ts';
import { isSecretField } from '../../page/off-limits.ts';
import { activeElement, isTag } from '../../page/tree.ts';
import { announceSelection, editableAt, firePaste, selectAllText } from '../acting/index.ts';
import { isFormatted, reworded, textOf } from './rich-text.ts';

const MAX_CHARS = 50_000;
/** Some editors take in a new selection only a little later. */
const SETTLE_MS = 50;
const QUOTED =
  'blockquote[type=cite], [class*=_quote], [class*=cite-prefix], [class*=signature i], [id*=signature i]';

/** `part` is absent for the whole text. In an editor it counts characters of the text that is drawn. */
let held: { field: HTMLElement; text: string; part?: [number, number] } | undefined;

const isPlain = (field: Element): field is HTMLInputElement | HTMLTextAreaElement =>
  isTag(field, 'input', 'textarea') && !drawsItself(field);

/** A code editor draws only some lines, and gives the rest only to the clipboard. */
function drawsItself(field: Element): boolean {
  return Boolean(field.editContext || field.closest('.cm-content, .monaco-editor, .CodeMirror, .ace_editor'));
}

function rangeIn(field: Element): Range | undefined {
  const root: Node & { getSelection?(): Selection | null } = field.getRootNode();
  const selection = root.getSelection?.();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  return range && field.contains(range.commonAncestorContainer) ? range : undefined;
}

function selectedPart(field: HTMLElement): [number, number] | undefined {
  if (isPlain(field)) {
    const [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
    return start < end ? [start, end] : undefined;
  }
  const range = rangeIn(field);
  const { length } = String(range ?? '');
  if (!range || !length || length === field.textContent.length) return undefined;
  const before = range.cloneRange();
  before.collapse(true);
  before.setStart(field, 0);
  return [String(before).length, String(before).length + length];
}

/** A quoted mail and a signature are not the user's text, and a draft that has only a picture keeps it. */
function ownPart(field: HTMLElement): [number, number] | undefined {
  if (isPlain(field) || drawsItself(field)) return undefined;
  const rest = field.querySelector(QUOTED);
  if (!rest) return field.textContent.trim() ? undefined : [0, 0];
  const before = field.ownerDocument.createRange();
  before.setStart(field, 0);
  before.setEndBefore(rest);
  return [0, String(before).trimEnd().length];
}

function select(field: HTMLElement, [start, end]: [number, number]): void {
  const range = field.ownerDocument.createRange();
  range.setStart(
    field.firstElementChild?.matches(`:is(p, div):not(${QUOTED})`) ? field.firstElementChild : field,
    0,
  );
  const texts = field.ownerDocument.createTreeWalker(field, NodeFilter.SHOW_TEXT);
  for (let at = 0; at < end && texts.nextNode(); ) {
    const { length = 0 } = texts.currentNode.nodeValue ?? {};
    if (start >= at && start < at + length) range.setStart(texts.currentNode, start - at);
    if (end <= at + length) range.setEnd(texts.currentNode, end - at);
    at += length;
  }
  field.ownerDocument
    .getSelection()
    ?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
  announceSelection(field);
}

async function aim(field: HTMLElement, part?: [number, number]): Promise<void> {
  field.focus();
  // On gaining the focus, an editor may put its earlier selection back.
  await sleep(SETTLE_MS);
  if (part && isPlain(field)) field.setSelectionRange(...part);
  else if (part) select(field, part);
  else selectAllText(field);
  await sleep(SETTLE_MS);
}

/** In a document of its own, where nothing loads or runs. */
function copyOf(field: HTMLElement, part?: [number, number]): Element {
  const copy = document.implementation.createHTMLDocument().createElement('div');
  const range = part && rangeIn(field);
  copy.append(
    ...(range ? [range.cloneContents()] : Array.from(field.childNodes, (node) => node.cloneNode(true))),
  );
  return copy;
}

/** A part, and a code editor's text, must be selected. */
function textIn(field: HTMLElement, part?: [number, number]): string {
  if (isPlain(field)) return field.value.slice(...(part ?? []));
  if (!drawsItself(field)) return textOf(copyOf(field, part));
  const clipboardData = new DataTransfer();
  field.dispatchEvent(
    new ClipboardEvent('copy', { clipboardData, bubbles: true, cancelable: true, composed: true }),
  );
  return clipboardData.getData('text/plain');
}

/** Undefined if the cursor is in no field of this frame. */
export async function take(): Promise<{ text: string; url: string } | undefined> {
  const active = activeElement();
  const field = active && editableAt(active);
  if (!field) return undefined;
  if (isSecretField(field))
    throw new SidelongError('sensitive_field', 'Password and card fields are never read.');
  const selected = selectedPart(field);
  const part = selected ?? ownPart(field);
  if (!selected && (part || drawsItself(field))) await aim(field, part);
  const text = textIn(field, part);
  if (text.length > MAX_CHARS)
    throw new SidelongError('too_large', `That is over ${MAX_CHARS} characters. Select a part of it.`);
  held = { field, text, part };
  return { text, url: location.origin };
}

function insert(field: HTMLElement, text: string, part?: [number, number]): boolean {
  const run = (name: string, value: string): boolean => field.ownerDocument.execCommand(name, false, value);
  if (isPlain(field)) return run('insertText', text);
  const copy = copyOf(field, part);
  const keepsForm = !drawsItself(field) && isFormatted(copy) && textOf(copy).trim() !== '';
  const html = keepsForm ? reworded(copy, text).innerHTML : undefined;
  if (!firePaste(field, text, html)) return true;
  return html ? run('insertHTML', html) : run('insertText', text);
}

export async function replace(original: string, text: string): Promise<void> {
  if (!held?.field.isConnected)
    throw new SidelongError('target_not_found', 'The field is no longer on the page.');
  const { field, part } = held;
  await aim(field, part);
  if (
    held.text !== original ||
    activeElement() !== field ||
    isSecretField(field) ||
    textIn(field, part) !== original
  ) {
    // Left selected, it would be lost to the next key.
    if (isPlain(field)) field.setSelectionRange(field.selectionEnd, field.selectionEnd);
    else field.ownerDocument.getSelection()?.collapseToEnd();
    throw new SidelongError('target_changed', 'The text has changed meanwhile, so nothing was replaced.');
  }
  if (
    isPlain(field) &&
    field.maxLength >= 0 &&
    field.value.length - original.length + text.length > field.maxLength
  )
    throw new SidelongError('invalid_input', `The field takes at most ${field.maxLength} characters.`);
  if (!insert(field, text, part))
    throw new SidelongError('target_not_editable', 'The field did not take the text.');
  held = undefined;
}
