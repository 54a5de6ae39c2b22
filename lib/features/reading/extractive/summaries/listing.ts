import { words } from '../../../../base/search/terms.ts';
import { type Line, type Point, shortened } from './candidates.ts';
import { firstPrice, type Price } from './prices.ts';

const MIN_ENTRIES = 5;
const SHOWN = 5;
const MAX_DETAIL_CHARS = 60;
const TOTAL =
  /\b\d[\d.,]* (?:results|products|items|titles|listings|jobs|Ergebnisse|Produkte|Artikel|résultats|resultados)\b/i;

interface Entry {
  index: number;
  name: string;
  /** What stands between it and the next. */
  lines: Line[];
  price?: Price;
}

/** Linked headings, or where there are few, the lines that start with a link. A heading may link to itself. */
export function entriesOf(all: Line[]): Entry[] {
  const linked = all.filter(({ linked, markdown }) => linked && !/\]\([^)]*#/.test(markdown));
  const headings = linked.filter(({ heading }) => heading);
  const starts = new Set(
    headings.length >= MIN_ENTRIES ? headings : linked.filter(({ text }) => words(text).length > 1),
  );
  const entries = new Map<string, Entry>();
  let entry: Entry | undefined;
  for (const line of all) {
    if (starts.has(line)) {
      entry = entries.get(line.text) ?? { index: line.index, name: line.text, lines: [] };
      entries.set(line.text, entry);
    }
    entry?.lines.push(line);
  }
  const found = [...entries.values()].map((each) => ({ ...each, price: firstPrice(each.lines.slice(0, 8)) }));
  if (found.length < MIN_ENTRIES) return [];
  // Where few have one, a sum of money is part of a story.
  const arePriced = found.filter(({ price }) => price).length > found.length / 3;
  return arePriced ? found : [...entries.values()];
}

/** The two ends of the prices or, with none, the years, if most entries have one. */
function rangeOf(entries: Entry[]): Point[] {
  const currency = entries.find(({ price }) => price)?.price?.currency;
  const prices = entries.flatMap(({ name, price }) =>
    price && price.currency === currency ? { name, ...price } : [],
  );
  const years = entries.flatMap(({ name, lines }) => {
    const dated = lines
      .slice(1, 3)
      .find(({ text }) => text.length < MAX_DETAIL_CHARS && /\b(?:19|20)\d\d\b/.test(text));
    const [written] = dated?.text.match(/\b(?:19|20)\d\d\b/) ?? [];
    return dated && written ? { name, index: dated.index, written, value: Number(written) } : [];
  });
  const [values, labels] =
    prices.length > entries.length / 2
      ? [prices, ['Cheapest', 'Most expensive']]
      : [years, ['Oldest', 'Newest']];
  const sorted = values.length > entries.length / 2 ? values.toSorted((a, b) => a.value - b.value) : [];
  const ends = sorted[0]?.value === sorted.at(-1)?.value ? [] : [sorted[0], sorted.at(-1)];
  return ends.flatMap((end, at) =>
    end
      ? {
          index: end.index,
          label: labels[at],
          text: shortened(end.name.includes(end.written) ? end.name : `${end.written}, ${end.name}`),
        }
      : [],
  );
}

/** What is listed, how many, their range, and the first few. A list's order is its own ranking. */
export function listingPoints(all: Line[], entries: Entry[], title: string): Point[] {
  const [first = { index: 0 }] = entries;
  const heading = all.find(({ markdown, linked }) => markdown.startsWith('# ') && !linked);
  const total = all.find(({ text }) => text.length < MAX_DETAIL_CHARS && TOTAL.test(text));
  return [
    {
      index: (heading ?? first).index,
      label: `A list of ${entries.length}`,
      text: shortened(heading?.text ?? title),
    },
    ...(total ? [{ index: total.index, label: 'In all', text: TOTAL.exec(total.text)?.[0] ?? '' }] : []),
    ...rangeOf(entries),
    ...entries.slice(0, SHOWN).map(({ index, name, price, lines: [own, next] }) => {
      const detail =
        price?.written ?? (own?.heading && next?.index === index && !next.heading ? next.text : '');
      return { index, text: shortened(detail && !name.includes(detail) ? `${name} · ${detail}` : name) };
    }),
  ];
}
