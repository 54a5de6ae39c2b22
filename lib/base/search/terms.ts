const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
/** Korean has spaces, but joins its endings to foreign words too. */
const UNSPACED_SCRIPT = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3]/;
/** Pages seldom name a price as people ask for it. */
const PRICE = /\p{Sc}(?=\d)|(?<=\d ?)\p{Sc}|\bcosts?\b/giu;
const STEM_LENGTH = 6;
/** Accents, and Arabic's vowel signs, hamzas and stretching. */
const MARKS = /[\u0300-\u036f\u064b-\u0655\u0670\u0640]/g;
/** Letters that people write either way. */
const VARIANTS: Record<string, string> = { ß: 'ss', ى: 'ي', ة: 'ه' };
/** Arabic joins its article, some prepositions and its pronouns to the word. */
const ARABIC_AFFIXES = /^(?:[وف]?(?:[بك]?ال|لل)(?=..)|و(?=...))|(?<=..)(?:ها|هم|ان|ات|ون|ين|يه|ه|ي|ا)$/g;

let segmenter: Intl.Segmenter | undefined;

/** Lower-case words without accents. The segmenter is slow, so it sees only scripts written without spaces. */
export function words(text: string): string[] {
  const folded = text
    .normalize('NFKD')
    .replace(MARKS, '')
    .normalize()
    .toLowerCase()
    .replace(/[ßىة٠-٩۰-۹]/g, (letter) => VARIANTS[letter] ?? String(letter.charCodeAt(0) % 16));
  const runs = folded.match(WORD) ?? [];
  if (!UNSPACED_SCRIPT.test(folded)) return runs;
  return runs.flatMap((run) => {
    if (!UNSPACED_SCRIPT.test(run)) return run;
    segmenter ??= new Intl.Segmenter(undefined, { granularity: 'word' });
    return Array.from(segmenter.segment(run), ({ segment }) => segment);
  });
}

/** Drops the commonest endings, then truncates, which conflates inflections in most alphabetic languages. */
export function stem(word: string): string {
  if (word.length < 4 || /\d/.test(word)) return word;
  return word
    .replace(ARABIC_AFFIXES, '')
    .replace(/(?<=...)(?:ing|ie[sd]|e[sd]|(?<!s)s|[aeioyаеиоуыя])$/, '')
    .replace(/(.)\1$/, '$1')
    .slice(0, STEM_LENGTH);
}

/** What a passage is searched by: its stems, less the addresses of its links. */
export function terms(markdown: string): string[] {
  return words(markdown.replace(/\]\([^\s()]*\)/g, ' ').replace(PRICE, ' price ')).map(stem);
}
