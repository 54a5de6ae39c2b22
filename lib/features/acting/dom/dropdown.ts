import { SidelongError } from '../../../base/failure.ts';
import { roleOf } from '../../../page/accessibility.ts';
import { fold } from '../../../page/locate/traits.ts';
import { clip } from '../../../page/text.ts';
import { activeElement, encloses } from '../../../page/tree.ts';
import { editableAt } from './editing.ts';
import { clickEffects } from './effects.ts';
import type { Hand } from './hand.ts';
import { type Entry, isField, outline } from './outline.ts';
import { labelOf } from './wording.ts';

/** Options often come from a server. */
const OPTIONS_MS = 3000;

export function isDropdown(field: Element): boolean {
  if (field.matches('select, input[list], textarea')) return false;
  if (!editableAt(field) && field.matches('[aria-haspopup]:not([aria-haspopup=false])')) return true;
  return (
    /^(?:combobox|listbox)$/.test(roleOf(field)) ||
    field.matches('[aria-haspopup=listbox], [aria-autocomplete=list]')
  );
}

const isOpen = (field: Element): boolean => field.closest('[aria-expanded]')?.ariaExpanded === 'true';

/**
 * Picks an option of a list that scripts draw, after typing into its search field if it has one. False if the
 * field takes any text, and no option had the very text that it now holds.
 */
export async function pickOption(hand: Hand, field: Element, wanted: string): Promise<boolean> {
  const shown = (): Entry[] => outline(field.ownerDocument.body);
  // Many lists give their options no role. Those are known by having just appeared.
  const wasOpen = isOpen(field) || roleOf(field) === 'listbox';
  const before = new Set(
    shown().flatMap(({ kind, element }) => (wasOpen && kind === 'clickable' ? [] : element)),
  );
  const controlled = (): Element[] =>
    (field.getAttribute('aria-controls') ?? field.getAttribute('aria-owns') ?? field.id)
      .split(' ')
      .flatMap((id) => field.ownerDocument.getElementById(id) ?? []);
  const isOption = ({ element }: Entry): boolean =>
    roleOf(element) === 'option' && [field, ...controlled()].some((list) => encloses(list, element));
  const options = (): Entry[] => {
    const all = shown().filter((entry) => /control|clickable|text/.test(entry.kind) && !isField(entry));
    const own = all.filter(isOption);
    return own.length ? own : all.filter(({ element }) => !before.has(element));
  };
  const match = (): Element | undefined =>
    options().find((entry) => fold(labelOf(entry)) === fold(wanted))?.element;

  if (!wasOpen) await hand.click(field);
  await hand.pause();
  const active = activeElement();
  const search =
    editableAt(field) ??
    (active && (!before.has(active) || encloses(field, active)) ? editableAt(active) : undefined);
  if (search && !match()) await hand.type(search, wanted);
  await hand.until(match, OPTIONS_MS);
  // A list that is being filtered draws its options anew.
  await hand.pause();
  const option = await hand.until(match, 0);
  const isFree = search === field;
  if (isFree && (!option || /^https?:[^#]*$/.test(clickEffects(option).destination?.url ?? ''))) return false;
  if (!option) {
    const offered = clip(options().map(labelOf).join(' | '), 1000);
    throw new SidelongError(
      'target_not_found',
      `There is no option "${clip(wanted, 80)}". The list shows: ${offered}`,
    );
  }
  if (!option.matches('[aria-multiselectable=true] [aria-selected=true]')) await hand.click(option);
  await hand.pause();
  return true;
}

/** A list that takes several options stays open over what follows. */
export async function closeDropdown(hand: Hand, field: Element): Promise<void> {
  if (!field.isConnected || !isOpen(field)) return;
  await hand.press(activeElement() ?? field, 'Escape');
  await hand.pause();
}
