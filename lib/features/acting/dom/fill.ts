import { attempt, SidelongError } from '../../../base/failure.ts';
import {
  checkedState,
  describe,
  isControl,
  nameOf,
  roleOf,
  takesValue,
} from '../../../page/accessibility.ts';
import { type Consequence, consequenceOf } from '../../../page/consequence.ts';
import { isRendered } from '../../../page/geometry.ts';
import { locateTarget } from '../../../page/locate/locate.ts';
import { fold } from '../../../page/locate/traits.ts';
import { refuseSecret } from '../../../page/off-limits.ts';
import { elementOf, identityOf, refOf } from '../../../page/refs.ts';
import { selectAll } from '../../../page/selectors.ts';
import { clip, shownText } from '../../../page/text.ts';
import { isTag, treeOf } from '../../../page/tree.ts';
import { type Args, parseArgs } from '../primitives/catalog.ts';
import type { Value } from '../primitives/protocol.ts';
import type { Action } from './action.ts';
import { ISO_MOMENT, pickMoment } from './calendar.ts';
import { choose } from './choose.ts';
import { closeDropdown, isDropdown, pickOption } from './dropdown.ts';
import { editableAt } from './editing.ts';
import { labelledConsequence } from './effects.ts';
import { Hand } from './hand.ts';
import { readBack } from './typing.ts';

const ON = /^(?:true|yes|on|checked|1)$/i;
const OFF = /^(?:false|no|off|unchecked|0|)$/i;
const RADIO = 'input[type=radio], [role=radio]';
/** One field may enable the next, or load its options. */
const READY_MS = 2000;
const EDITOR_MS = 1000;
const MAX_PRESSES = 300;
const MAX_CELL_CHARS = 200;

interface Field {
  /** It is set through its calendar, also if it takes typing. */
  byCalendar?: boolean;
  element: Element;
  values: string[];
}

const isFileField = (element: Element): element is HTMLInputElement & { type: 'file' } =>
  isTag(element, 'input') && element.type === 'file';
const isRadio = (element: Element): boolean => /^radio(?:group)?$/.test(roleOf(element));

/** The radio button meant: the one of its group with that label, or else itself. */
function radioFor({ element, values: [value = ''] }: Field): Element {
  const group = element.closest('[role=radiogroup]');
  const radios = isTag(element, 'input')
    ? selectAll(element.form ?? treeOf(element), RADIO).filter(
        (each) => each.getAttribute('name') === element.getAttribute('name'),
      )
    : selectAll(group ?? element, RADIO);
  const found =
    radios.find((each) => fold(nameOf(each)) === fold(value)) ??
    (ON.test(value) && element.matches(RADIO)
      ? element
      : radios.find((each) => each.getAttribute('value') === value));
  if (found) return found;
  const choices = clip(radios.map(nameOf).join(' | '), 1000);
  throw new SidelongError(
    'target_not_found',
    `There is no option "${clip(value, 80)}". Choose from: ${choices}`,
  );
}

function consequenceOfSetting(field: Field): Consequence | undefined {
  const { element, values } = field;
  if (isRadio(element)) return labelledConsequence(radioFor(field));
  if (checkedState(element) !== undefined) return labelledConsequence(element);
  return isTag(element, 'select') || isDropdown(element)
    ? values.map(consequenceOf).find(Boolean)
    : undefined;
}

/** A slider or a spinner that scripts draw takes only keys. */
async function stepTo(hand: Hand, element: Element, wanted: number): Promise<void> {
  const gap = (): number => wanted - Number(element.ariaValueNow);
  for (let count = 0, before = gap(); before && count < MAX_PRESSES; count++, before = gap()) {
    await hand.press(element, before > 0 ? 'ArrowUp' : 'ArrowDown');
    if (!(await hand.until(() => gap() !== before, 300)) || gap() * before < 0) return;
  }
}

/** A grid's cell holds a field only from a double click until Enter. Gives what it shows afterwards. */
async function setCell(hand: Hand, { element: cell, values }: Field): Promise<string> {
  const inside = (): Element[] => selectAll(cell, '*');
  // A double click would press a button in the cell.
  if (!inside().some(isControl)) await hand.doubleClick(cell);
  const editor = await hand.until(() => inside().find(takesValue), EDITOR_MS);
  if (!editor) throw new SidelongError('target_not_editable', 'A double click shows no field in this cell.');
  await set(hand, { element: editor, values });
  if (editor.isConnected && editableAt(editor)) await hand.press(editor, 'Enter');
  await hand.pause();
  return shownText(cell, MAX_CELL_CHARS);
}

/** Gives the value if the field itself will not show it. */
async function set(hand: Hand, field: Field): Promise<unknown> {
  const { element, values } = field;
  const value = values.join(', ');
  await hand.until(() => !element.matches(':disabled'), READY_MS);
  refuseSecret(element);
  if (isFileField(element)) {
    await hand.attach(element, values);
    return value;
  }
  if (roleOf(element) === 'gridcell' && !editableAt(element)) return setCell(hand, field);
  if (isRadio(element)) {
    const radio = radioFor(field);
    await hand.click(radio);
    return radio.matches(':checked, [aria-checked=true]') ? nameOf(radio) : '';
  }
  if (checkedState(element) !== undefined) {
    if (!ON.test(value) && !OFF.test(value)) throw new SidelongError('invalid_input', 'Give true or false.');
    if (checkedState(element) !== ON.test(value)) await hand.click(element);
  } else if (isTag(element, 'select')) {
    const args = parseArgs('select.choose', { ref: refOf(element), options: values });
    if (!(await attempt(() => choose(args))).ok) {
      const { textContent } = element;
      await hand.until(() => element.textContent !== textContent, READY_MS);
    }
    await hand.choose(element, values);
  } else if ((field.byCalendar || element.matches('input[readonly]')) && ISO_MOMENT.test(value))
    await pickMoment(hand, element, value);
  else if (isDropdown(element) && value) {
    for (const each of values) if (!(await pickOption(hand, element, each))) return undefined;
    await closeDropdown(hand, element);
    return value;
  } else if (!editableAt(element) && element.ariaValueNow !== null)
    await stepTo(hand, element, Number(value));
  else await hand.type(element, value);
  return undefined;
}

/** Some pages draw a form anew as it is filled. Gives the way to the field then, if nothing else is like it. */
function follower(element: Element): () => Element {
  const identity = identityOf(element);
  const alike = (): Element[] =>
    selectAll(element.ownerDocument, element.localName).filter(
      (each) => isRendered(each) && identityOf(each) === identity,
    );
  const wasAlone = alike().length === 1;
  return () => {
    const [only, second] = element.isConnected || !wasAlone ? [] : alike();
    if (!only || second) return element;
    refuseSecret(only);
    return only;
  };
}

export function fillForm(args: Args<'form.fill'>): Action {
  const fields = args.fields.map(({ ref, locator, value, by_calendar: byCalendar }): Field => {
    if (!ref && !locator) throw new SidelongError('invalid_input', 'Each field needs a ref.');
    const element = locator ? locateTarget(locator) : elementOf(ref ?? '');
    refuseSecret(element);
    return { element, values: [value].flat().map(String), byCalendar };
  });
  const consequence = fields.map(consequenceOfSetting).find(Boolean);
  const lines = fields.map(
    ({ element, values }) => `${clip(nameOf(element), 60) || roleOf(element)}: ${values.join(', ')}`,
  );
  return {
    targets: fields.map(({ element }) => element),
    effects: {
      text: lines.join('\n'),
      consequence,
      files: fields.flatMap(({ element, values }) => (isFileField(element) ? values : [])),
    },
    async run(stage): Promise<Value> {
      const hand = new Hand(stage, consequence);
      const chosen: unknown[] = [];
      const followers = fields.map(({ element }) => follower(element));
      for (const [at, field] of fields.entries()) {
        const outcome = await attempt(() => set(hand, Object.assign(field, { element: followers[at]?.() })));
        stage.signal.throwIfAborted();
        if (!outcome.ok) {
          const { code, message } = outcome.failure;
          const done = `${chosen.length} of ${fields.length} fields were set.`;
          throw new SidelongError(code, `${done} It stopped at ${describe(field.element)}: ${message}`);
        }
        chosen.push(outcome.value);
        await hand.pause();
      }
      const values = fields.map(
        ({ element }, at) => chosen[at] ?? checkedState(element) ?? readBack(element) ?? null,
      );
      return { filled: fields.length, values, ...(stage.sighted && { steps: hand.steps }) };
    },
  };
}
