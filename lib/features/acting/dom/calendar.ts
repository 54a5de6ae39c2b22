import { SidelongError } from '../../../base/failure.ts';
import { daysShown, MIN_DAYS } from '../../../page/calendar.ts';
import { isRendered } from '../../../page/geometry.ts';
import { selectAll } from '../../../page/selectors.ts';
import { lineage } from '../../../page/tree.ts';
import type { Hand } from './hand.ts';

export const ISO_MOMENT = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d):(\d\d)(?::00)?)?$/;

const MAX_MONTHS = 240;
const LEAPS = /year|super|double|decade/i;

const words = (part: Element): string =>
  ['class', 'aria-label', 'title'].map((name) => part.getAttribute(name)).join();

function pager(day: Element, direction: RegExp): Element | undefined {
  const turns = (each: Element): boolean =>
    direction.test(words(each)) &&
    !LEAPS.test(words(each)) &&
    !/\d/.test(each.textContent) &&
    isRendered(each);
  for (const box of lineage(day).slice(1, 10)) {
    const found = selectAll(box, 'a, button, span, th, div').find(turns);
    if (found) return found;
  }
  return undefined;
}

async function pickDate(hand: Hand, field: Element, date: string): Promise<void> {
  await hand.click(field);
  await hand.until(() => daysShown(field).size >= MIN_DAYS, 1500);
  for (let months = 0; months < MAX_MONTHS; months++) {
    await hand.pause();
    const days = daysShown(field);
    const cell = days.get(date);
    if (cell) return hand.click(cell.querySelector('a, button') ?? cell).then(() => hand.pause());
    const dates = [...days.keys()].sort();
    const [first = '', last = ''] = [dates[0], dates.at(-1)];
    const day = days.get(first);
    const button = day && (date < first || date > last) && pager(day, date < first ? /prev/i : /next/i);
    if (!button) break;
    await hand.click(button);
    if (!(await hand.until(() => !daysShown(field).has(date < first ? last : first), 1000))) break;
  }
  throw new SidelongError('target_not_found', `Its calendar does not offer ${date}.`);
}

/** Sets a field that takes no typing, by turning the pages of its calendar and filling in the time below. */
export async function pickMoment(hand: Hand, field: Element, moment: string): Promise<void> {
  const [, date = '', hour, minute] = ISO_MOMENT.exec(moment) ?? [];
  const inputs = (): Element[] => selectAll(field.ownerDocument, 'input').filter(isRendered);
  const before = new Set(inputs());
  await pickDate(hand, field, date);
  if (!hour || !minute) return;
  const [hours, minutes] = [/hour/i, /minute/i].map((unit) =>
    inputs().find((each) => !before.has(each) && unit.test(words(each))),
  );
  // A clock of twelve hours would turn the afternoon into the morning.
  if (!hours || !minutes || hours.matches('[max="12"]'))
    throw new SidelongError('target_not_found', 'The day is set, but the time must be picked by hand.');
  await hand.type(hours, hour);
  await hand.type(minutes, minute);
  await hand.press(minutes, 'Enter');
}
