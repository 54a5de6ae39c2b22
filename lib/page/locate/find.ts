import { SidelongError } from '../../base/failure.ts';
import { nameOf, roleOf, takesValue } from '../accessibility.ts';
import { isRendered } from '../geometry.ts';
import { activeElement, encloses, lineage } from '../tree.ts';
import { keysOf, shareRow } from './rows.ts';
import { standsBeside } from './surroundings.ts';
import { nameTarget, ROW_SLOT, type Target } from './target.ts';
import {
  attributesOf,
  isInDialog,
  nearOf,
  partsOf,
  sectionOf,
  selectEverywhere,
  TEST_IDS,
  withoutCount,
} from './traits.ts';

/** Another value in one of these means another control. Ids, titles and placeholders merely get rewritten. */
const DEFINING = [...TEST_IDS, 'name', 'value'];
const IDENTIFYING = [...TEST_IDS, 'id', 'name'];

/** The spaces between the parts of a name come and go with its markup. */
const withoutGaps = (name: string): string => name.replace(/(?<!\d) | (?!\d)/g, '');

/** The traits, besides its name, that an element has in common with the target. */
export function sharedTraits(element: Element, target: Target): string[] {
  const { attributes = {}, classes, section, near } = target;
  const own = attributesOf(element);
  return [
    ...Object.keys(attributes).filter((name) => name !== 'type' && own[name] === attributes[name]),
    ...(classes?.length && classes.every((each) => element.classList.contains(each)) ? ['classes'] : []),
    ...(section && sectionOf(element) === section ? ['section'] : []),
    ...(near && nearOf(element) === near ? ['near'] : []),
  ];
}

/** "Save" may become "Save changes". "Follow" may not become "Unfollow", whatever its id. */
function isReworded(now: string, before: string): boolean {
  return `${now} `.startsWith(`${before} `) || `${before} `.startsWith(`${now} `);
}

const squeezed = (text: string): string => withoutGaps(withoutCount(text));
const lettersOf = (text: string): string => [...squeezed(text).replaceAll(' ', '')].sort().join('');

/** The same name in another order. Each part must have kept its text, so "Oban to Mull" is not "Mull to Oban". */
function isRearranged(element: Element, { name = '', parts }: Target): boolean {
  if (!parts || lettersOf(nameOf(element)) !== lettersOf(name)) return false;
  const own = new Map(Object.entries(partsOf(element) ?? {}));
  return Object.entries(parts).every(([kind, text]) => squeezed(own.get(kind) ?? '') === squeezed(text));
}

/** A page that opens a field for editing puts the cursor there, which tells it apart if no other is nameless. */
export function isLoneFocusedField(element: Element): boolean {
  if (element !== activeElement() || !takesValue(element)) return false;
  const nameless = ofKind({ role: roleOf(element), tag: element.localName }).filter((each) => !nameOf(each));
  return nameless.length === 1 && nameless[0] === element;
}

function isSameControl(element: Element, target: Target): boolean {
  const { name = '', attributes = {}, row } = target;
  const own = attributesOf(element);
  if (DEFINING.some((each) => own[each] && attributes[each] && own[each] !== attributes[each])) return false;
  if (row?.inside) return true;

  const before = withoutCount(name.replaceAll(ROW_SLOT, () => row?.text ?? ''));
  const now = withoutCount(nameOf(element));
  if (withoutGaps(before) === withoutGaps(now)) {
    if (before || row || sharedTraits(element, target).some((each) => each !== 'section')) return true;
    return Boolean(target.focused) && sectionOf(element) === target.section && isLoneFocusedField(element);
  }
  if (isRearranged(element, target)) return true;
  const identified = IDENTIFYING.some((each) => attributes[each] && own[each] === attributes[each]);
  return identified && (takesValue(element) || isReworded(now, before));
}

function ofKind({ role, tag }: Target): Element[] {
  const selector = role === 'generic' ? CSS.escape(tag) : `${CSS.escape(tag)}, [role], a, button, input`;
  return selectEverywhere(selector).filter((each) => roleOf(each) === role && isRendered(each));
}

/** All that could be taken for the target. Of boxes that merely wrap one another, the innermost stands for all. */
export function lookalikesOf(target: Target): Element[] {
  const { row, in_dialog = false } = target;
  const keys = row && keysOf(row);
  const belongs = (element: Element): boolean =>
    !keys || keys.some((key) => (!row.inside || encloses(element, key)) && shareRow(key, element, row.place));
  const found = ofKind(target).filter(
    (each) => belongs(each) && isSameControl(each, target) && isInDialog(each) === in_dialog,
  );
  const wrappers = new Set(found.flatMap((each) => lineage(each).slice(1)));
  return found.filter((each) => !wrappers.has(each));
}

/** The one element that is the target. With none, or with several, it throws: it never takes the likeliest. */
export function findTaught(target: Target): Element {
  const { told_by: toldBy, row } = target;
  const what = nameTarget(target);
  if (toldBy?.length === 0) {
    throw new SidelongError(
      'target_ambiguous',
      `Nothing told the ${what} from others like it when it was taught.`,
    );
  }
  const alike = lookalikesOf(target).filter(
    (each) => !toldBy || sharedTraits(each, target).some((trait) => toldBy.includes(trait)),
  );
  const [element, ...others] = alike.filter((each) => standsBeside(each, target));
  if (!element && alike.length) {
    const texts = [...(target.beside ?? []), ...(target.mentions ?? [])].map((text) => JSON.stringify(text));
    throw new SidelongError('target_not_found', `The page shows no ${what} beside ${texts.join(' and ')}.`);
  }
  if (!element) {
    const missing = row && !keysOf(row).length ? `row ${JSON.stringify(row.text)}` : what;
    throw new SidelongError('target_not_found', `The page shows no ${missing}.`);
  }
  if (others.length) {
    throw new SidelongError('target_ambiguous', `The ${what} is on the page ${others.length + 1} times.`);
  }
  if (element.matches(':disabled, [aria-disabled=true]')) {
    throw new SidelongError('target_not_found', `The ${what} is disabled.`);
  }
  return element;
}
