import { type Chord, characterOf, isShortcut } from '../../../page/chord.ts';
import { canScroll, isRendered } from '../../../page/geometry.ts';
import { selectAll } from '../../../page/selectors.ts';
import { activeElement, isHtml, isTag, lineage } from '../../../page/tree.ts';
import { command, editableAt, editField, isTextField, selectContents, selectionOf } from './editing.ts';
import { focus, isFocusable } from './focus.ts';
import { defaultButton } from './forms.ts';
import { stepControl } from './stepping.ts';

// The browser does nothing for a scripted key. These are the parts of its behaviour that tasks depend on.

const PRESSED_BY_ENTER =
  'a[href], button, summary, input:is([type=submit], [type=button], [type=reset], [type=image])';
const PRESSED_BY_SPACE =
  'button, summary, input:is([type=submit], [type=button], [type=checkbox], [type=radio])';

const CARET_MOVES: Record<string, [direction: string, unit: string] | undefined> = {
  ArrowLeft: ['left', 'character'],
  ArrowRight: ['right', 'character'],
  ArrowUp: ['backward', 'line'],
  ArrowDown: ['forward', 'line'],
  Home: ['backward', 'lineboundary'],
  End: ['forward', 'lineboundary'],
};
/** In heights of the area. */
const SCROLLS: Record<string, number | undefined> = {
  ArrowUp: -0.05,
  ArrowDown: 0.05,
  PageUp: -0.9,
  PageDown: 0.9,
  ' ': 0.9,
  Home: -1e4,
  End: 1e4,
};

function moveCaret({ ownerDocument }: Element, chord: Chord, [direction, unit]: [string, string]): void {
  const wider = { character: 'word', lineboundary: 'documentboundary' }[unit];
  const alter = chord.modifiers.includes('shift') ? 'extend' : 'move';
  ownerDocument.getSelection()?.modify(alter, direction, (isShortcut(chord) && wider) || unit);
}

function scrollFrom(element: Element, heights: number): void {
  const area = lineage(element).find((each) => canScroll(each, 'y'));
  area?.scrollBy({ top: heights * area.clientHeight, behavior: 'instant' });
}

function tab(from: Element, backwards: boolean): void {
  const modal = lineage(from).find((each) => each.matches(':modal'));
  const stops = selectAll(modal ?? from.ownerDocument, '*').filter(
    (each) =>
      each === from ||
      (isFocusable(each) && !each.matches('[tabindex^="-"], iframe, [inert] *') && isRendered(each)),
  );
  const next = stops.at((stops.indexOf(from) + (backwards ? -1 : 1)) % stops.length);
  if (!next) return;
  focus(next);
  if (activeElement() === next) next.scrollIntoView({ block: 'nearest', behavior: 'instant' });
}

function dismiss({ ownerDocument }: Element): void {
  const top = selectAll(ownerDocument, 'dialog:modal, :popover-open:not([popover=manual])').at(-1);
  if (!top || !isHtml(top)) return;
  if (!isTag(top, 'dialog') || top.popover) top.hidePopover();
  else if (top.dispatchEvent(new Event('cancel', { cancelable: true }))) top.close();
}

function submitFrom({ form }: HTMLInputElement): void {
  if (!form) return;
  const button = defaultButton(form);
  if (button) button.click();
  else HTMLFormElement.prototype.requestSubmit.call(form);
}

function erase(editable: Element, forwards: boolean): void {
  if (!isTextField(editable)) {
    command(
      editable,
      `deleteContent${forwards ? 'Forward' : 'Backward'}`,
      forwards ? 'forwardDelete' : 'delete',
    );
    return;
  }
  const [start, end] = selectionOf(editable);
  const widthOf = (character = ''): number => (start === end ? character.length : 0);
  const { value } = editable;
  if (forwards) editField(editable, '', [start, end + widthOf([...value.slice(end, end + 2)][0])]);
  else editField(editable, '', [start - widthOf([...value.slice(0, start).slice(-2)].at(-1)), end]);
}

function edit(editable: Element, chord: Chord): void {
  const { key } = chord;
  const text = key === 'Enter' && !isShortcut(chord) ? '\n' : characterOf(chord);
  const move = CARET_MOVES[key];
  if (move) moveCaret(editable, chord, move);
  else if (key === 'a' && isShortcut(chord)) selectContents(editable);
  else if (key === 'Backspace' || key === 'Delete') erase(editable, key === 'Delete');
  else if (text && isTextField(editable)) editField(editable, text);
  else if (text === '\n') command(editable, 'insertParagraph', 'insertParagraph');
  else if (text) command(editable, 'insertText', 'insertText', text);
}

export function performDefault(element: Element, chord: Chord): void {
  const { key, modifiers } = chord;
  const editable = editableAt(element);
  const pressed = key === 'Enter' ? PRESSED_BY_ENTER : key === ' ' && PRESSED_BY_SPACE;
  if (key === 'Tab' && !isShortcut(chord)) tab(element, modifiers.includes('shift'));
  else if (key === 'Escape') dismiss(element);
  else if (pressed && isHtml(element) && element.matches(pressed)) element.click();
  else if (key === 'Enter' && isTag(element, 'input')) submitFrom(element);
  else if (stepControl(element, key)) return;
  else if (editable) edit(editable, chord);
  else scrollFrom(element, SCROLLS[key] ?? 0);
}
