import { checkedState, nameOf, roleOf } from '../../../page/accessibility.ts';
import { isKey } from '../../../page/chord.ts';
import { canScroll } from '../../../page/geometry.ts';
import { describeTarget } from '../../../page/locate/describe.ts';
import { hoveredFor } from '../../../page/locate/hover.ts';
import { rowAround } from '../../../page/locate/rows.ts';
import type { Target } from '../../../page/locate/target.ts';
import { isOwnInterface, isSecretField } from '../../../page/off-limits.ts';
import { realOptions } from '../../../page/options.ts';
import { selectAll } from '../../../page/selectors.ts';
import { collapse, fieldValue } from '../../../page/text.ts';
import { isEditingHost, isTag, lineage } from '../../../page/tree.ts';
import { beginDrag } from './drags.ts';
import { Hovers } from './hovers.ts';
import { clickedBy, listen } from './listen.ts';
import { Pickers } from './pickers.ts';
import type { Gesture, Skipped } from './protocol.ts';

/** A pointer that moves further is dragging, or selecting text. */
const CLICK_SLOP_PX = 8;
const MAX_OPTIONS = 300;

const PRESSED =
  'a[href], button, summary, input:is([type=submit], [type=button], [type=checkbox], [type=radio])';
/** A script cannot make these report a trusted `input`, as it can a text field with `execCommand`. */
const PICKED =
  'select, input:is([type^=date], [type=time], [type=month], [type=week], [type=range], [type=color])';
const COMMAND_KEYS = /^(?:Enter|Escape|Tab|Arrow(?:Up|Down))$/;
const ARROWED =
  '[aria-haspopup], :is([role^=menu], [role=tablist], [role=toolbar], [role=listbox], [role=radiogroup], [role^=tree], [role=grid]) *';

export type Emit = (gesture: Gesture, element: Element) => void;

function fieldAround(element: Element): Element | undefined {
  if (element.matches('input:is([type=checkbox], [type=radio], [type=file])')) return undefined;
  return isTag(element, 'input', 'textarea', 'select') ? element : lineage(element).find(isEditingHost);
}

/** Whether Control with this key speaks to the page, rather than editing, formatting or zooming. */
function isShortcutKey(key: string, on: Element): boolean {
  if (!/^[!-~]$/.test(key) || /[-+=0acvxyz]/i.test(key) || isSecretField(on)) return false;
  return !fieldAround(on) || /(?![biu])[a-z]/i.test(key);
}

/** Whether a key does something of its own, as opposed to editing text or being reported as a click or a choice. */
function isCommand({ key, ctrlKey, metaKey, altKey, isComposing }: KeyboardEvent, on: Element): boolean {
  const chord = ctrlKey || metaKey;
  if (isComposing || !isKey(key)) return false;
  // With Alt, Control may be AltGr typing a letter.
  if (chord && !altKey && isShortcutKey(key, on)) return true;
  // On any other button, an arrow only scrolls.
  if (key.startsWith('Arrow') && on.matches('a[href], button') && on.matches(ARROWED)) return true;
  if (on.matches(PRESSED) || on.matches(PICKED))
    return key === 'Escape' || (key === 'Enter' && isTag(on, 'input') && on.matches(PICKED));
  if (fieldAround(on))
    return COMMAND_KEYS.test(key) && (!key.startsWith('Arrow') || on.matches('input:not([type=number])'));
  // A character sent to anything but the page itself could be a secret typed inside a closed shadow root.
  return (
    key !== 'Tab' &&
    (isTag(on, 'body') ||
      COMMAND_KEYS.test(key) ||
      key === 'Delete' ||
      (key === ' ' && on.hasAttribute('role')) ||
      (chord && key.length > 1))
  );
}

function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const held = [
    ctrlKey && 'Control',
    metaKey && 'Meta',
    altKey && 'Alt',
    // Alone, a sign such as ? is the same key on any layout, with Shift or without.
    shiftKey && (ctrlKey || metaKey || altKey || /\p{L}/u.test(key)) && 'Shift',
  ];
  return [...held.filter(Boolean), key].join('+');
}

interface Press {
  element: Element;
  target: Target;
  x: number;
  y: number;
  hovered: [Gesture, Element][];
  pick?: [Gesture, Element];
  droppedOn: ReturnType<typeof beginDrag>;
  /** It may be on a scrollbar, and is known not to be only once a click follows. */
  scrolls: boolean;
}

function typedAs(field: Element): 'date' | 'number' | undefined {
  return (['date', 'number'] as const).find((type) => field.matches(`input[type=${type}]`));
}

function radioOptions(clicked: Element): string[] | undefined {
  if (roleOf(clicked) !== 'radio') return undefined;
  const group =
    isTag(clicked, 'input') && clicked.name
      ? selectAll(clicked.form ?? clicked.ownerDocument, `[type=radio][name="${CSS.escape(clicked.name)}"]`)
      : selectAll(clicked.closest('[role=radiogroup]') ?? clicked, '[role=radio]');
  return group.length > 1 ? group.map(nameOf) : undefined;
}

/** Turns a person's input into gestures. Each target is described before the page has reacted. */
export function watchGestures(send: Emit, skip: (what: Skipped) => void, signal: AbortSignal): void {
  const [pickers, hovers] = [new Pickers(), new Hovers()];
  const emit: Emit = (gesture, element) =>
    send(gesture, gesture.kind === 'pause' ? element : pickers.ownerOf(element));
  let press: Press | undefined;
  let lastClick: typeof press;
  /** The latest thing pressed. If a file chooser follows, it only opened that. */
  let opener: Element | undefined;
  /** The element that a real key or edit is about to change. */
  let touched: Element | undefined;
  let editing: { field: Element; target: Target } | undefined;
  const secrets = new WeakSet<Element>();

  function targetOf(field: Element): Target {
    if (editing?.field !== field) editing = { field, target: describeTarget(field) };
    return editing.target;
  }

  function edited(field: Element): void {
    const target = targetOf(field);
    if (isSecretField(field)) secrets.add(field);
    if (secrets.has(field)) emit({ kind: 'pause', target }, field);
    else if (!isTag(field, 'select'))
      emit({ kind: 'type', target, value: fieldValue(field) ?? '', as: typedAs(field) }, field);
    else if (field.multiple) skip('multiple');
    else {
      const labels = realOptions(field).map(({ label }) => collapse(label));
      const value = collapse(field.selectedOptions[0]?.label ?? '');
      emit({ kind: 'choose', target, value, options: labels.length > MAX_OPTIONS ? [] : labels }, field);
    }
  }

  function clicked(done: Press): void {
    const { element, target, hovered, pick } = done;
    const was = checkedState(element);
    if (pick) emit(...pick);
    else {
      for (const hover of hovered) emit(...hover);
      emit(
        {
          kind: 'click',
          target,
          checked: was === undefined ? was : !was,
          options: radioOptions(element),
        },
        element,
      );
    }
    [lastClick, press] = [done, undefined];
  }

  function drop({ clientX, clientY }: MouseEvent): void {
    const dragged = press;
    press = undefined;
    // Selecting text changes nothing.
    if (!dragged || fieldAround(dragged.element)) return;
    const to = dragged.droppedOn(clientX, clientY);
    const selects = dragged.element.ownerDocument.getSelection()?.isCollapsed === false;
    if (selects && !dragged.element.closest('[draggable=true]')) return;
    if (to) emit({ kind: 'drag', target: dragged.target, to }, dragged.element);
    else skip('drag');
  }

  // A frame of another origin takes the focus, and tells nothing more.
  addEventListener(
    'blur',
    () =>
      setTimeout(() => {
        const { activeElement: frame } = document;
        if (frame instanceof HTMLIFrameElement && !frame.contentDocument && !isOwnInterface(frame))
          skip('frame');
      }),
    { signal },
  );

  listen(
    {
      pointerover: (_, hit) => hovers.over(hit),
      focusin: (_, on) => pickers.touch(on),
      dragend: drop,
      drop: ({ dataTransfer }) => dataTransfer?.files.length && skip('files'),
      change: (_, on) => {
        const [file, more] = (isTag(on, 'input') && on.files) || [];
        if (more) skip('files');
        else if (file)
          emit(
            { kind: 'pick', as: 'file', target: describeTarget(on), value: file.name, options: [] },
            opener ?? on,
          );
      },
      pointerdown: ({ button, ctrlKey, metaKey, shiftKey, clientX: x, clientY: y }, hit) => {
        press = lastClick = editing = touched = opener = undefined;
        const element = clickedBy(hit);
        pickers.touch(hit);
        const openers = hovers.press(element);
        if (isTag(element, 'html', 'body', 'option') || element.matches(`${PICKED}, [type=file]`)) return;
        if (button || ctrlKey || metaKey || shiftKey)
          return fieldAround(element) || skip(button ? 'button' : 'modifier');
        opener = element;
        const shower = hoveredFor(element);
        const over = shower && (rowAround(element) ?? shower);
        const hover = over && over !== element ? over : shower;
        press = {
          element,
          target: describeTarget(element),
          x,
          y,
          hovered: (hover ? [hover] : openers).map((each) => [
            { kind: 'hover', target: describeTarget(each) },
            each,
          ]),
          pick: pickers.pickAt(hit),
          droppedOn: beginDrag(element),
          scrolls: canScroll(hit, 'x') || canScroll(hit, 'y'),
        };
      },
      pointerup: (event) => {
        if (!press) return;
        const moved = Math.hypot(event.clientX - press.x, event.clientY - press.y) > CLICK_SLOP_PX;
        if (!press.scrolls) return moved ? drop(event) : clicked(press);
        if (moved) press = undefined;
      },
      dblclick: () =>
        lastClick && emit({ kind: 'double_click', target: lastClick.target }, lastClick.element),
      // The keyboard presses buttons and moves between radio buttons with a click of no pointer.
      click: ({ detail }, on) => {
        if (detail && press?.scrolls) return clicked(press);
        const byKey = on === touched || (on.matches('[type=radio]') && touched?.matches('[type=radio]'));
        if (detail || !byKey) return;
        touched = undefined;
        // While its click is under way, a real checkbox has changed already and a scripted one has not.
        const state = checkedState(on);
        const checked = state === undefined || isTag(on, 'input') ? state : !state;
        emit(
          { kind: 'click', target: describeTarget(clickedBy(on)), checked, options: radioOptions(on) },
          on,
        );
        opener = on;
      },
      keydown: (event, on) => {
        touched = on.matches(PRESSED) ? on : undefined;
        const pick = event.key === 'Enter' && pickers.pickByKey(on);
        if (pick) return emit(...pick);
        if (!isCommand(event, on)) return;
        const field = fieldAround(on) ?? on;
        emit(
          { kind: 'key', key: chordOf(event), target: isTag(on, 'body') ? undefined : targetOf(field) },
          field,
        );
      },
      beforeinput: (_, on) => {
        touched = fieldAround(on);
        if (touched) targetOf(touched);
      },
      input: (_, on) => {
        const field = fieldAround(on);
        if (field === touched) pickers.typed();
        if (field && (field === touched || field.matches(`${PICKED}, :autofill`) || isSecretField(field)))
          edited(field);
        if (field) touched = undefined;
      },
    },
    signal,
  );
}
