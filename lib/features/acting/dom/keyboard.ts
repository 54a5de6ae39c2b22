import { takesValue } from '../../../page/accessibility.ts';
import { type Chord, characterOf, isShortcut, parseChord } from '../../../page/chord.ts';
import type { Point } from '../../../page/geometry.ts';
import { refuseSecret } from '../../../page/off-limits.ts';
import { isTag, treeOf } from '../../../page/tree.ts';
import type { Args } from '../primitives/catalog.ts';
import type { Value } from '../primitives/protocol.ts';
import type { Action } from './action.ts';
import { editableAt } from './editing.ts';
import { clickEffects, enterEffects, labelledConsequence } from './effects.ts';
import { fireKey } from './events.ts';
import { aimedAt, focus, requireFocus } from './focus.ts';
import { performDefault } from './key-defaults.ts';
import { choiceBy } from './stepping.ts';

/** The keys that neither change nor reveal what a secret field holds. */
const LEAVES_FIELD = new Set(['Tab', 'Enter', 'Escape']);

function effectsOf(element: Element, chord: Chord): Action['effects'] {
  const { key } = chord;
  const editable = editableAt(element);
  if (key === 'Enter' || (key === ' ' && !editable)) {
    // In a command palette or a menu, Enter chooses the highlighted item.
    const item = treeOf(element).getElementById(element.getAttribute('aria-activedescendant') ?? '');
    const pressed = clickEffects(item ?? element);
    const isField = takesValue(element) || element.matches('input:is([type=checkbox], [type=radio])');
    const entered = key === 'Enter' && isField ? enterEffects(element) : {};
    return {
      destination: entered.destination ?? pressed.destination,
      consequence: pressed.consequence ?? entered.consequence,
    };
  }
  const choice = choiceBy(element, key);
  if (choice) return { consequence: labelledConsequence(choice) };
  if ((key === 'Delete' || key === 'Backspace') && !editable) return { consequence: 'delete' };
  const pastes = (key.toLowerCase() === 'v' && isShortcut(chord)) || key === 'Insert';
  return pastes ? { readsClipboard: true } : { text: characterOf(chord) };
}

export function pressKey(args: Omit<Args<'keyboard.press'>, 'repeat'>): Action {
  const chord = parseChord(args.key, args.modifiers);
  const element = aimedAt(args);
  const takeFocus = (): void => {
    focus(element);
    if (!LEAVES_FIELD.has(chord.key)) refuseSecret(element);
  };
  if (!LEAVES_FIELD.has(chord.key)) refuseSecret(element);
  return {
    targets: isTag(element, 'body') && element.ownerDocument === document ? [] : [element],
    effects: effectsOf(element, chord),
    run(): Value {
      takeFocus();
      const allowed = fireKey(element, 'keydown', chord) && args.default_action !== false;
      const isCharacter = chord.key === 'Enter' || characterOf(chord) !== undefined;
      if (allowed && (!isCharacter || fireKey(element, 'keypress', chord))) performDefault(element, chord);
      fireKey(element, 'keyup', chord);
      return { pressed: true, key: chord.key, modifiers: chord.modifiers, fidelity: 'synthetic' };
    },
    async ready(): Promise<Point[]> {
      takeFocus();
      requireFocus(element);
      return [];
    },
  };
}
