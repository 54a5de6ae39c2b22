import { readAmount } from '../../base/sheet/numbers.ts';

interface Reading {
  at: number;
  lines: string[];
}

const RELATIVE =
  /\b(?:(?:about |over )?(?:\d+|an?|a few) ?(?:s|m|h|d|secs?|mins?|hrs?|(?:second|minute|hour|day|week|month|year)s?) ago|just now|yesterday|vor (?:\d+|einer?m?) \p{L}+|il y a \d+ \p{L}+|hace \d+ \p{L}+)|\d+ ?(?:秒|分|分钟|時間|小时|日|天)前/giu;
const SPAN = String.raw`\b(?:\d+ ?d )?\d+ ?h \d+ ?m(?:in)?(?: \d+ ?s)?\b`;
/** A flight's "7h 30m" is none. */
const COUNTDOWN = new RegExp(
  `(?<=\\b(?:in|left|remaining):? )${SPAN}|${SPAN}(?= (?:left|remaining|to go))`,
  'gi',
);
const RANK = /^#?(\d{1,3})(?:[.)]? · |[.)] )/;
const NUMBER =
  /(?:(?<![\p{L}\d])[-−])?\p{Sc}? ?\d+(?:(?:[.,'’]|[ \u00a0\u202f](?=\d{3}\b))\d+)*(?: ?\p{Sc}(?! ?\d))?/gu;
const NOT_THE_PRICE = {
  before: /(?:\+|\b(?:was|save|rrp|msrp|plus|statt|uvp):?) ?$/i,
  after: /^ ?(?:off|shipping|delivery)\b/i,
};
const TIME = /\b(\d\d?):(\d\d)(:\d\d)?(?:\.\d+)?(?: ?[ap]\.?m\.?)?/gi;
const DATE =
  /\b\d{4}-\d\d-\d\dT?|\b\d\d?[./]\d\d?[./]\d{2,4}\b|(?:\b\p{L}+day,? )?(?:\b\d\d?\.? \p{L}{3,}|\p{L}{3,} \d\d?(?:st|nd|rd|th)?),? \d{4}\b/giu;
const STAMP = /\b(?:as of|generated|refreshed|last (?:checked|sync\w*)|(?:server|current|local) time)\b/i;
const CLOCK_SLACK_MINUTES = 3;
/** A stamp may be a weekend old. An older date is the content's own, as a price list's is. */
const STAMP_DAYS_AGO = [-1, 0, 1, 2, 3, 4];
const DAY_MS = 86_400_000;
const SCALES: [RegExp, number][] = [
  [/^(?:k|K| thousand)\b/, 1e3],
  [/^(?:M| million| Mio)\b/, 1e6],
  [/^(?:B| ?bn| billion| Mrd)\b/, 1e9],
];

/** A clock in any time zone shows the minute of the reading, give or take a quarter of an hour's offset. */
function isNow(minute: string, at: number): boolean {
  const apart = Math.abs(Number(minute) - new Date(at).getMinutes()) % 30;
  return Math.min(apart, 30 - apart) <= CLOCK_SLACK_MINUTES;
}

function isToday(text: string, at: number): boolean {
  const date = new Date(at);
  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  const month = date.toLocaleString('en', { month: 'short' });
  const hasMonth =
    numbers.length > 2
      ? numbers.includes(date.getMonth() + 1)
      : text.toLowerCase().includes(month.toLowerCase());
  return (
    hasMonth && numbers.includes(date.getDate()) && numbers.some((n) => n % 100 === date.getFullYear() % 100)
  );
}

/** The line without what only tells when it was read. "Opens at 9:30" stays, unless that was the time of both readings. */
function timeless(line: string, at: number): string {
  const isStamp = STAMP.test(line);
  const [hour, utcHour] = [new Date(at).getHours(), new Date(at).getUTCHours()];
  const isClock = (h: string, minute: string, seconds?: string): boolean =>
    isStamp ||
    (isNow(minute, at) && (Boolean(seconds) || [hour, utcHour].some((now) => Number(h) % 12 === now % 12)));
  const isNear = (date: string): boolean =>
    (isStamp ? STAMP_DAYS_AGO : [0]).some((days) => isToday(date, at - days * DAY_MS));
  return line
    .replace(DATE, (date) => (isNear(date) ? '⌚ ' : date))
    .replace(TIME, (time, h: string, minute: string, seconds?: string) =>
      isClock(h, minute, seconds) ? '⌚' : time,
    )
    .replace(RELATIVE, '⌚')
    .replace(COUNTDOWN, '⌚');
}

/** Takes from each list the lines that have an equal in the other, by `keys`. */
function unmatched(
  old: string[],
  now: string[],
  keys: [(line: string) => string, (line: string) => string],
): [string[], string[]] {
  const left = new Map<string, string[]>();
  for (const line of old) {
    const key = keys[0](line);
    left.set(key, [...(left.get(key) ?? []), line]);
  }
  const added = now.filter((line) => left.get(keys[1](line))?.pop() === undefined);
  return [[...left.values()].flat(), added];
}

/** What is new and what is gone, whatever the order and the clocks. */
export function changesBetween(
  before: Reading,
  now: Reading,
  isList: boolean,
): { added: string[]; removed: string[] } {
  // A list that numbers its items would otherwise change with their order.
  const isRanked = [before, now].every(({ lines }) =>
    lines.every((line, at) => RANK.exec(line)?.[1] === String(at + 1)),
  );
  const plain = (line: string): string => (isList && isRanked ? line.replace(RANK, '') : line);
  const [removed, added] = unmatched(...unmatched(before.lines, now.lines, [plain, plain]), [
    (line) => timeless(plain(line), before.at),
    (line) => timeless(plain(line), now.at),
  ]);
  return { added, removed };
}

/** The price in a short text, or else its only number. Of an old price and a new one side by side, the lower. */
export function numberIn({ at, lines }: Reading): number | undefined {
  const text = timeless(lines.join(' '), at);
  if (text.length > 200) return undefined;
  const all = [...text.matchAll(NUMBER)];
  const prices = all.filter(
    ({ 0: written, index }) =>
      /\p{Sc}/u.test(written) &&
      !NOT_THE_PRICE.before.test(text.slice(0, index)) &&
      !NOT_THE_PRICE.after.test(text.slice(index + written.length)),
  );
  const [first, second, third] = prices.length ? prices : all;
  const isPair = prices.length === 2 && first && !/\p{L}/u.test(text.slice(first.index, second?.index));
  if (!first || third || (second && !isPair)) return undefined;
  // In these currencies, three digits after a point are thousands.
  const hasComma =
    /[€₺₫]|R\$|\b(?:kr|zł|Rp|Kč|Ft|lei|EUR|[DNS][KOE]K|CZK|PLN|BRL|TL)/.test(text) &&
    /^[^,]*[1-9]\d{0,2}\.\d{3}\D*$/.test(first[0]);
  const values = (second ? [first, second] : [first]).flatMap(({ 0: written, index }) => {
    const amount = readAmount(written, hasComma) ?? readAmount(written, true);
    const [, scale = 1] = SCALES.find(([suffix]) => suffix.test(text.slice(index + written.length))) ?? [];
    return amount ? Number((amount.value * scale).toPrecision(15)) : [];
  });
  return values.length ? Math.min(...values) : undefined;
}
