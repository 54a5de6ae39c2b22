const LANGUAGES = ['en', 'de', 'fr', 'es', 'pt', 'it', 'nl', 'sv', 'nb', 'da'];
const MIDNIGHT = /[T ]+(?:0?0:00(?::00)?|12:00(?::00)? ?AM)(?:\.0+)?Z?$/i;
const YEAR_FIRST = /^(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日?$|^((?:19|20)\d\d)(\d\d)(\d\d)$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
/** A spreadsheet counts days from here. Five digits reach from 1927 to 2173. */
const DAY_ZERO = Date.UTC(1899, 11, 30);

const bare = (text: string): string => text.normalize('NFKC').trim().replace(MIDNIGHT, '');

function iso(year: string | number, month: string | number, day: string | number): string | undefined {
  // As spreadsheets read two digits.
  const full = String(year).length > 2 ? Number(year) : Number(year) + (Number(year) < 50 ? 2000 : 1900);
  const date = new Date(Date.UTC(full, Number(month) - 1, Number(day)));
  return date.getUTCDate() === Number(day) && date.getUTCMonth() === Number(month) - 1
    ? date.toISOString().slice(0, 10)
    : undefined;
}

function monthNamed(word: string): number | undefined {
  const months = new Set<number>();
  for (const language of LANGUAGES) {
    const { format } = new Intl.DateTimeFormat(language, { month: 'long', timeZone: 'UTC' });
    for (let month = 0; month < 12; month++)
      if (format(Date.UTC(2000, month)).toLowerCase().startsWith(word.toLowerCase())) months.add(month + 1);
  }
  return months.size === 1 ? [...months][0] : undefined;
}

function inWords(text: string): string | undefined {
  const month = (text.match(/\p{L}{3,}/gu) ?? []).map(monthNamed).findLast(Boolean);
  const [first = '', second = '', more] = text.match(/\d+/g) ?? [];
  if (!month || !second || more) return undefined;
  return first.length === 4 ? iso(first, month, second) : iso(second, month, first);
}

/** A date as `YYYY-MM-DD`, or undefined if it is none in that order. */
export function readDate(given: string, dayFirst: boolean): string | undefined {
  const text = bare(given);
  if (/^\d{5}$/.test(text)) return new Date(DAY_ZERO + Number(text) * 86_400_000).toISOString().slice(0, 10);
  const [year, month = '', day = ''] = YEAR_FIRST.exec(text)?.slice(1).filter(Boolean) ?? [];
  if (year) return iso(year, month, day);
  const [, first = '', mark, second = '', last] = YEAR_LAST.exec(text) ?? [];
  if (!last) return inWords(text);
  // Nobody puts the month first with dots.
  return dayFirst || mark === '.' ? iso(last, second, first) : iso(last, first, second);
}

/** Whether a column has the day first, or a cell such as 01/02/2031 that leaves it open. */
export function dateOrderOf(cells: string[]): { dayFirst?: boolean; open?: string } {
  const both = cells.map((text) => ({ text, day: readDate(text, true), month: readDate(text, false) }));
  const [days, months] = [both.some((it) => it.day && !it.month), both.some((it) => it.month && !it.day)];
  if (days !== months) return { dayFirst: days };
  const open = both.find(({ day, month }) => day !== month)?.text;
  return open ? { open } : { dayFirst: true };
}
