import { plainText } from './plain-text.ts';

/** An initial or a short title, after which the segmenter wrongly ends a sentence. */
const ABBREVIATION =
  /(?:^|[\s(.])(?:\p{Lu}|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Sen|Rep|Gov|Gen|No|Fig|vs|e\.g|i\.e)\.\s*$/u;
const FOOTNOTE = /\[\d{1,3}\]/g;

const segmenter = new Intl.Segmenter(undefined, { granularity: 'sentence' });

/** A passage's prose, and the code block that it ends in, as Markdown. Either may be empty. */
export function splitCode(markdown: string): [prose: string, code: string] {
  const at = markdown.search(/^```/m);
  return at < 0 ? [markdown, ''] : [markdown.slice(0, at).trimEnd(), markdown.slice(at)];
}

/** One line of Markdown as it reads, with a table's cells set apart. */
export function readableLine(markdown: string): string {
  return plainText(markdown)
    .replace(/^[•·▪✓✔] */, '')
    .split('\t')
    .filter(Boolean)
    .join(' · ')
    .trim();
}

export function splitSentences(line: string): string[] {
  const sentences: string[] = [];
  let open = '';
  for (const { segment } of segmenter.segment(line)) {
    open += segment;
    if (ABBREVIATION.test(segment.slice(-12))) continue;
    sentences.push(open);
    open = '';
  }
  return [...sentences, open].map((sentence) => sentence.trim()).filter(Boolean);
}

/** The page's own footnote marks would pass for citations. An index, as in `list[0]`, stays. */
export function withoutFootnotes(text: string): string {
  return text.replace(FOOTNOTE, (mark, at: number) => (/\w/.test(text[at - 1] ?? '') ? mark : ''));
}
