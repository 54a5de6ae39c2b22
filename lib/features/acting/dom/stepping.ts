import { selectAll } from '../../../page/selectors.ts';
import { isTag, treeOf } from '../../../page/tree.ts';
import { announceChange } from './events.ts';
import { focus } from './focus.ts';

// What the arrow keys do to the browser's own controls.

const FORWARD: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
const UPWARD: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };
const ALONG: Record<string, number> = {
  ...UPWARD,
  ArrowRight: 1,
  ArrowLeft: -1,
  PageUp: 10,
  PageDown: -10,
  End: 1e6,
  Home: -1e6,
};

/** The option or radio button that the key would choose. */
export function choiceBy(element: Element, key: string): HTMLOptionElement | HTMLInputElement | undefined {
  const step = FORWARD[key];
  if (!step) return undefined;
  if (isTag(element, 'select')) {
    const options = [...element.options].filter((each) => each.selected || !each.matches(':disabled'));
    return options[options.findIndex((each) => each.selected) + step];
  }
  if (!isTag(element, 'input') || element.type !== 'radio') return undefined;
  const group = selectAll(treeOf(element), 'input[type=radio]:enabled')
    .filter((each) => isTag(each, 'input'))
    .filter(({ name, form }) => name === element.name && form === element.form);
  return group.at((group.indexOf(element) + step) % group.length);
}

/** False if the key steps nothing here. */
export function stepControl(element: Element, key: string): boolean {
  const choice = choiceBy(element, key);
  if (choice && isTag(choice, 'input')) {
    focus(choice);
    choice.click();
  } else if (choice && isTag(element, 'select')) {
    element.selectedIndex = choice.index;
    announceChange(element);
  } else if (isTag(element, 'input') && !element.readOnly) {
    const steps = { range: ALONG, number: UPWARD }[element.type]?.[key];
    if (!steps) return false;
    const before = element.value;
    if (element.step === 'any') element.valueAsNumber = (element.valueAsNumber || 0) + steps;
    else element.stepUp(steps);
    if (element.value !== before) announceChange(element);
  } else return false;
  return true;
}
