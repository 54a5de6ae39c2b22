import { isControl, nameOf, roleOf, takesValue } from '../accessibility.ts';
import { isTag } from '../tree.ts';
import { isLoneFocusedField, lookalikesOf, sharedTraits } from './find.ts';
import { columnOf, rowAround, rowOf, twinsIn } from './rows.ts';
import { besideOf } from './surroundings.ts';
import { ROW_SLOT, type Target } from './target.ts';
import { attributesOf, classesOf, fold, isInDialog, nearOf, partsOf, sectionOf } from './traits.ts';

/** A form's button does, unless it says otherwise. */
const submits = (element: Element): boolean =>
  isTag(element, 'button') && element.type === 'submit' && element.form !== null;

function plainTarget(element: Element): Target {
  return {
    role: roleOf(element),
    tag: element.localName,
    name: nameOf(element) || undefined,
    parts: takesValue(element) ? undefined : partsOf(element),
    attributes: { ...(submits(element) && { type: 'submit' }), ...attributesOf(element) },
    classes: classesOf(element),
    section: sectionOf(element),
    near: nearOf(element),
    in_dialog: isInDialog(element) || undefined,
    focused: isLoneFocusedField(element) || undefined,
  };
}

/** Keeps only what would hold for the same control in any other row. */
function inRow(element: Element, target: Target): Target {
  const found = rowOf(element);
  // A form that is laid out as a list or a table has labels, not rows.
  if (!found || (takesValue(element) && fold(found.row.text).startsWith(fold(target.name ?? ROW_SLOT)))) {
    return target;
  }
  const { row, key } = found;
  const subject = row.inside && !isControl(element) ? key : element;
  const item = rowAround(element);
  const twins = item?.parentElement ? twinsIn(item.parentElement, subject) : [];
  const others = twins.filter((each) => !item?.contains(each)).map(attributesOf);
  const attributes = Object.entries(attributesOf(subject)).filter(([name, value]) =>
    others.length ? others.some((other) => other[name] === value) : /^(?:type|data-)/.test(name),
  );
  const isCell = !row.inside && subject.matches('td, [role=cell], [role=gridcell]');
  const column = isCell ? columnOf(subject) : undefined;
  return {
    role: roleOf(subject),
    tag: subject.localName,
    name: row.inside || column ? undefined : target.name?.replace(row.text, ROW_SLOT),
    column,
    attributes: Object.fromEntries(attributes),
    classes: classesOf(subject),
    section: item && keepsApart(item) ? sectionOf(item) : undefined,
    in_dialog: target.in_dialog,
    row,
  };
}

/** Whether the heading above an item is its list's, and not that of the item before it. */
function keepsApart(item: Element): boolean {
  return sectionOf(item) === sectionOf(item.parentElement?.firstElementChild ?? item);
}

/** If lookalikes are around, notes what sets the element apart, so that none is taken for it once it is gone. */
function setApart(element: Element, target: Target): Target {
  const rivals = lookalikesOf(target).filter((each) => !element.contains(each) && !each.contains(element));
  if (!rivals.length) return target;
  const common = new Set(rivals.flatMap((rival) => sharedTraits(rival, target)));
  const own = sharedTraits(element, target).filter((trait) => !common.has(trait));
  // Text that is merely nearby passes to a neighbour when things move, so it is the last resort.
  const firm = own.filter((trait) => trait !== 'near');
  return { ...target, told_by: firm.length ? firm : own };
}

function withoutEmpty(target: Target): Target {
  const { attributes = {}, classes, beside } = target;
  return {
    ...target,
    attributes: Object.keys(attributes).length ? attributes : undefined,
    classes: classes?.length ? classes : undefined,
    beside: beside?.length ? beside : undefined,
  };
}

/** How to find this element again. */
export function describeTarget(element: Element): Target {
  const target = inRow(element, plainTarget(element));
  return withoutEmpty(setApart(element, target.row ? target : { ...target, beside: besideOf(element) }));
}
