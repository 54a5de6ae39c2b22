import { sleep } from '../../../base/async.ts';
import { SidelongError } from '../../../base/failure.ts';
import { describe } from '../../../page/accessibility.ts';
import type { Point } from '../../../page/geometry.ts';
import { locateTarget } from '../../../page/locate/locate.ts';
import { refuseSecret } from '../../../page/off-limits.ts';
import { clip, fieldValue, shownText } from '../../../page/text.ts';
import { activeElement } from '../../../page/tree.ts';
import type { Args } from '../primitives/catalog.ts';
import type { Value } from '../primitives/protocol.ts';
import type { Action } from './action.ts';
import {
  announceSelection,
  editableAt,
  editRich,
  isTextField,
  moveCaretToEnd,
  requireEditable,
  selectAllText,
  selectionOf,
  typeInField,
} from './editing.ts';
import { aimedAt, focus, isLastFocused, requireFocus } from './focus.ts';
import { contentOf } from './wording.ts';

const MAX_READ_BACK_CHARS = 200;

type Typing = Args<'text.insert'> & Partial<Pick<Args<'text.type'>, 'select_back_chars' | 'trusted'>>;

/** What the field holds now, which a mask or an editor may have made other than what was typed. */
export function readBack(field: Element): string | undefined {
  const value = contentOf(field);
  return value && clip(value, MAX_READ_BACK_CHARS);
}

function selectBack(editable: Element, count: number): void {
  if (isTextField(editable)) {
    const [start, end] = selectionOf(editable);
    if (editable.selectionStart !== null) editable.setSelectionRange(Math.max(start - count, 0), end);
    return;
  }
  const selection = editable.ownerDocument.getSelection();
  for (let done = 0; done < count; done++) selection?.modify('extend', 'backward', 'character');
  announceSelection(editable);
}

/** Focuses, and selects what the text is to replace. A field that already has the caret keeps it. */
function prepare(element: Element, editable: Element, { ref, mode, select_back_chars }: Typing): void {
  const hadCaret = activeElement() === editable || (isTextField(editable) && isLastFocused(editable));
  editable.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  focus(editable);
  if (mode === 'replace') selectAllText(element);
  else if (!hadCaret || element !== editable || (ref && element.editContext)) moveCaretToEnd(element);
  if (select_back_chars) selectBack(editable, select_back_chars);
}

export function insertText(args: Typing): Action {
  const { text } = args;
  const element = aimedAt(args);
  refuseSecret(element);
  // Canvas editors take real keys with no field in sight.
  const editable = args.trusted ? (editableAt(element) ?? element) : requireEditable(element);
  return {
    targets: [editable],
    effects: { text },
    async run({ signal }): Promise<Value> {
      prepare(element, editable, args);
      // Focus handlers may have turned it into a password field.
      refuseSecret(editable);
      let method: string | undefined = 'none';
      if (isTextField(editable)) method = (await typeInField(editable, text)) ? 'value_setter' : undefined;
      else if (text || args.mode === 'replace') method = await editRich(editable, text, signal);
      // Editors draw a moment later.
      if (!isTextField(editable)) await sleep(50, signal);
      if (method)
        return {
          inserted: true,
          inserted_length: text.length,
          input_method: method,
          value: readBack(editable),
        };
      throw new SidelongError('target_not_editable', `${describe(editable)} refused the text.`);
    },
    async ready(): Promise<Point[]> {
      if (args.mode === 'replace' && editableAt(element))
        prepare(element, editable, { ...args, select_back_chars: 0 });
      else focus(editable);
      requireFocus(editable);
      refuseSecret(editable);
      return [];
    },
  };
}

export function selectText(args: Args<'text.select'>): Action {
  const element = aimedAt(args);
  refuseSecret(element);
  return {
    targets: [element],
    run(): Value {
      focus(element);
      selectAllText(element);
      return { selected: true, selected_length: (fieldValue(element) ?? shownText(element)).length };
    },
  };
}

export function focusElement({ locator }: Args<'dom.focus'>): Action {
  const element = locateTarget(locator);
  return {
    targets: [element],
    run(): Value {
      focus(element);
      return { focused: activeElement() === element, tag_name: element.localName };
    },
  };
}
