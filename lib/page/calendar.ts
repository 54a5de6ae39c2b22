import { isRendered } from './geometry.ts';
import { selectAll } from './selectors.ts';

const ISO_DATE = /^\d{4}-\d\d-\d\d$/;
const DAY = '[aria-label], [title], [data-date], [data-day], [data-timestamp], [data-time], td[data-month]';
/** Fewer are a list of dates, not a month. */
export const MIN_DAYS = 20;

function isoOf(date: Date): string | undefined {
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return Number.isNaN(date.getTime()) ? undefined : parts.map((part) => `${part}`.padStart(2, '0')).join('-');
}

/** The date that a calendar's cell stands for, by whichever of the usual ways it says so. */
export function dateOf(cell: Element): string | undefined {
  const day = Number(cell.textContent.trim().match(/^\d\d?(?!\d)/)?.[0]);
  if (!day) return undefined;
  const [year, month] = [cell.getAttribute('data-year'), cell.getAttribute('data-month')];
  if (year && month) return isoOf(new Date(Number(year), Number(month), day));
  const said = ['data-date', 'data-day', 'data-timestamp', 'data-time', 'title', 'aria-label'].flatMap(
    (name) => {
      const text = cell.getAttribute(name) ?? '';
      if (ISO_DATE.test(text)) return text;
      // Midnight may be local or in UTC. The cell's own number tells which.
      if (/^\d{11,13}$/.test(text))
        return [isoOf(new Date(Number(text))), new Date(Number(text)).toISOString().slice(0, 10)];
      const written = text
        .replace(/(?<=\d)(?:st|nd|rd|th)\b/, '')
        .match(/(?:\d\d? \p{L}{3,}|\p{L}{3,} \d\d?),? \d{4}/u)?.[0];
      return written ? isoOf(new Date(written)) : [];
    },
  );
  return said.find((date) => Number(date?.slice(-2)) === day);
}

export function daysShown(field: Element): Map<string, Element> {
  const cells = selectAll(field.ownerDocument, DAY).filter(
    (cell) => cell.textContent.length < 30 && isRendered(cell),
  );
  return new Map(
    cells.flatMap((cell): [string, Element][] => {
      const date = dateOf(cell);
      return date ? [[date, cell]] : [];
    }),
  );
}
