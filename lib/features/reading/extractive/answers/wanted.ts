import { stem, words } from '../../../../base/search/terms.ts';

/** What kind of thing a question asks for. */
export type Wanted = 'price' | 'time' | 'amount' | 'name';

/** Where a part of a text starts and ends. */
export type Span = [start: number, end: number];

const ASKS_FOR: [Wanted, RegExp][] = [
  ['price', /\b(?:costs?|price|kostet|preis|coûte|prix|cuesta|precio)\b|价格|多少钱|いくら|値段|سعر/i],
  [
    'time',
    /\b(?:when|wann|quand|cuándo|quando)\b|\b(?:what|which|welche[mnrs]?) (?:year|date|day|month|century|time|jahr|tag)|哪一?年|何时|什么时候|いつ|何年|متى|أي (?:عام|سنة)/i,
  ],
  [
    'amount',
    /\bhow (?:many|much|long|old|far|big|large|high|often|fast)\b|percent|\bwie ?(?:viel|lang|alt|hoch|groß|oft|weit)|prozent|combien|cuánt|quant[oaie]s?\b|сколько|多少|多[久长大远高]|几|(?:^|\s)كم\s|نسبة/i,
  ],
  ['name', /\b(?:who|whom|whose|where|wer|wen|wem|wo|qui|quién|dónde)\b|谁|哪里|誰|どこ|^(?:من|أين)\s/i],
];

const MONTH = String.raw`(?:Jan|Feb|M[aä]r|Apr|Ma[yi]|Jun|Jul|Aug|Sep|O[ck]t|Nov|De[cz])\p{Ll}{0,6}`;
const DIGITS = String.raw`\p{Nd}+(?:[.,:]\p{Nd}+)*[½¼¾]?`;
const NUMBER_WORD = String.raw`\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|hundreds?|thousands?|half|zwei|drei|vier|fünf|sechs|sieben|acht|neun|zehn|elf|zwölf)\b|[两二三四五六七八九十百千]+`;

const SPANS: Record<Wanted, RegExp> = {
  price: new RegExp(String.raw`\p{Sc} ?${DIGITS}|${DIGITS} ?\p{Sc}`, 'gu'),
  time: new RegExp(
    String.raw`(?:\d{1,2}\.? )?(?:\b${MONTH} )?(?:\d{1,2},? )?\b[12]\d{3}s?\b(?: ?年(?: ?\d+ ?[月日])*)?|\b${MONTH} \d{1,2}\b|\b\d{1,2}\.? ${MONTH}|\d{1,2}(?::\d\d)? ?[ap]m\b|\d{1,2}:\d\d`,
    'gu',
  ),
  amount: new RegExp(
    String.raw`\p{Sc}?(?:${DIGITS}|${NUMBER_WORD})(?: ?(?:%|percent|Prozent|[mb]illion|Millionen|Milliarden|[万亿]))?`,
    'giu',
  ),
  name: /\p{Lu}[\p{L}'’-]+(?:(?: (?:of|the|de|von|van|\p{Lu}\.))* \p{Lu}[\p{L}'’-]+)*|\p{sc=Han}{1,4}(?:[·•]\p{sc=Han}{1,5})+/gu,
};

export function wantedBy(question: string): Wanted | undefined {
  return ASKS_FOR.find(([, asks]) => asks.test(question))?.[0];
}

/** The parts of `text` that are of the wanted kind, less those that only repeat the question's `known` stems. */
export function spansOf(text: string, wanted: Wanted, known: ReadonlySet<string>): Span[] {
  return [...text.matchAll(SPANS[wanted])].flatMap(({ 0: span, index }): Span[] => {
    // Any sentence starts with a capital.
    if (wanted === 'name' && !index && !/[ ·•]/.test(span)) return [];
    return words(span).every((word) => known.has(stem(word))) ? [] : [[index, index + span.length]];
  });
}
