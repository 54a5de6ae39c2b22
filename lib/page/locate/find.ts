import { SidelongError } from '../../base/failure.ts';
import { nameOf, roleOf, takesValue } from '../accessibility.ts';
import { isRendered } from '../geometry.ts';
import { clip } from '../text.ts';
import { activeElement, encloses, lineage } from '../tree.ts';
import { columnOf, keysOf, shareRow } from './rows.ts';
import { standsBeside } from './surroundings.ts';
import { nameTarget, ROW_SLOT, type Target } from './target.ts';
import {
  attributesOf,
  bareLabel,
  fold,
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
/** An element of one tag may be given another of these, and work as before. */
const KINDRED_ROLES = [
  ['button', 'link', 'menuitem'],
  ['textbox', 'searchbox', 'combobox'],
  ['checkbox', 'switch'],
];
const MAX_CHOICES_CHARS = 1000;
const CHOICE = 'input[type=radio], input[type=checkbox][value]';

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
  if (target.given) return true;
  if (row?.inside) return true;
  if (target.column) return columnOf(element) === target.column;

  const before = bareLabel(name.replaceAll(ROW_SLOT, () => row?.text ?? ''));
  const now = bareLabel(nameOf(element));
  if (withoutGaps(before) === withoutGaps(now)) {
    if (before || row || sharedTraits(element, target).some((each) => each !== 'section')) return true;
    return Boolean(target.focused) && sectionOf(element) === target.section && isLoneFocusedField(element);
  }
  if (isRearranged(element, target)) return true;
  // Radio buttons, and often checkboxes, share their `name`.
  const identifying = element.matches(CHOICE) ? IDENTIFYING.filter((each) => each !== 'name') : IDENTIFYING;
  const identified = identifying.some((each) => attributes[each] && own[each] === attributes[each]);
  return identified && (takesValue(element) || isReworded(now, before));
}

function ofKind({ role, tag }: Target): Element[] {
  const selector = role === 'generic' ? CSS.escape(tag) : `${CSS.escape(tag)}, [role], a, button, input`;
  const kin = KINDRED_ROLES.find((roles) => roles.includes(role));
  const fits = (each: Element): boolean =>
    roleOf(each) === role || (each.localName === tag && Boolean(kin?.includes(roleOf(each))));
  return selectEverywhere(selector).filter(
    (each) => fits(each) && (isRendered(each) || each.matches('input[type=file]')),
  );
}

/** Of boxes that merely wrap one another, the innermost stands for all. */
function withoutWrappers(elements: Element[]): Element[] {
  const wrappers = new Set(elements.flatMap((each) => lineage(each).slice(1)));
  return elements.filter((each) => !wrappers.has(each));
}

/** All that could be taken for the target. */
export function lookalikesOf(target: Target): Element[] {
  const { row, in_dialog = false } = target;
  const keys = row && keysOf(row);
  const belongs = (element: Element): boolean =>
    !keys || keys.some((key) => (!row.inside || encloses(element, key)) && shareRow(key, element, row.place));
  const found = ofKind(target).filter(
    (each) => belongs(each) && isSameControl(each, target) && isInDialog(each) === in_dialog,
  );
  return target.given ? found : withoutWrappers(found);
}

/** Those of the options that have the given name, case and spacing aside. A count that the page adds may be left out. */
function named(options: Element[], target: Target): Element[] {
  const wanted = withoutGaps(fold(target.name ?? ''));
  const exact = options.filter((each) => withoutGaps(fold(nameOf(each))) === wanted);
  const found = exact.length ? exact : options.filter((each) => squeezed(nameOf(each)) === wanted);
  if (wanted && found.length) return withoutWrappers(found);
  const names = clip([...new Set(options.map(nameOf))].filter(Boolean).join(' | '), MAX_CHOICES_CHARS);
  throw new SidelongError(
    'target_not_found',
    `The page shows no ${nameTarget(target)}.${names && ` Choose from: ${names}`}`,
  );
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
  const [element, ...others] = target.given
    ? named(alike, target)
    : alike.filter((each) => standsBeside(each, target));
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
