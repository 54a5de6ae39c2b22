import { isCardNumber } from '../../../base/secrets/fields.ts';
import { type Gesture, HELD_DIGIT } from './protocol.ts';

type Typed = Extract<Gesture, { kind: 'type' }>;
type Emit = (gesture: Gesture, element: Element) => void;

const DIGITS = /^\s*\d[\d -]*$/;
/** A card's number that was mistyped or left unfinished: of its length, or in its groups. */
const CARD_LIKE = /^\s*[2-6]\d{3}(?:(?:[ -]?\d){11,12}\s*$|[ -]\d{4,6}[ -]\d{4})/;
const MAX_BOXES = 5;
const BOX = 'input:not([type=submit], [type=button], [type=image], [type=reset])';

const isCard = (digits: string): boolean => isCardNumber(digits) || CARD_LIKE.test(digits);

/**
 * A card's number in an unmarked field is known only once it is whole, and may be spread over several boxes. So
 * digits stay in the page, and dots stand in for them, until a press or `release`.
 */
export function holdingDigits(emit: Emit): { emit: Emit; release(): void } {
  const held = new Map<Element, Typed>();

  function release(): void {
    const fields = [...held];
    held.clear();
    const values = fields.map(([, { value }]) => value);
    const secret = new Set<number>();
    for (const [from, value] of values.entries()) {
      if (isCard(value)) secret.add(from);
      for (let count = 3; count <= MAX_BOXES; count++) {
        const boxes = values.slice(from, from + count);
        if (boxes.every(({ length }) => length <= 6) && isCardNumber(boxes.join('')))
          for (const at of boxes.keys()) secret.add(from + at);
      }
    }
    for (const [at, [field, typed]] of fields.entries())
      emit(secret.has(at) ? { kind: 'pause', target: typed.target } : typed, field);
  }

  return {
    release,
    emit(gesture, element): void {
      if (
        gesture.kind === 'type' &&
        DIGITS.test(gesture.value) &&
        !element.matches('[type^=date], [type=month]')
      ) {
        held.set(element, gesture);
        emit({ ...gesture, value: gesture.value.replace(/\d/g, HELD_DIGIT) }, element);
        return;
      }
      if (gesture.kind === 'type' || gesture.kind === 'pause') held.delete(element);
      const movesOn =
        gesture.kind === 'key'
          ? !gesture.key.endsWith('Enter')
          : gesture.kind !== 'pick' && element.matches(BOX);
      if (!movesOn) release();
      emit(gesture, element);
    },
  };
}
