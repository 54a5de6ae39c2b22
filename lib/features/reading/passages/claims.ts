import { functionWords } from '../../../base/search/function-words.ts';
import { search, splitHeading } from '../../../base/search/search.ts';
import { terms, words } from '../../../base/search/terms.ts';
import type { ToolResult } from '../../../chat/transcript.ts';
import { plainText } from '../content/plain-text.ts';
import { splitSentences } from '../content/sentences.ts';
import { sentText } from './citations.ts';
import { missingNames, missingNumbers } from './facts.ts';
import { placeName } from './present.ts';

const CITATIONS = /\[\d{1,5}(?:, ?\d{1,5})*\](?!\()/g;
const LEADING_CITATIONS = /^(?:\s*\[\d[\d, ]*\])+/;
const FENCED = /(^ *(?:`{3,}|~{3,})[\s\S]*?(?:^ *(?:`{3,}|~{3,})|(?![\s\S])))/m;
/** Such as "**Price:**", which is the model's own word for what follows. */
const LABEL = /\*\*[^*]{1,60}(?::\*\*|\*\*:)/g;
/** Code adds a citation only to a sentence with this many words of substance, and this share of them in the passage. */
const MIN_TERMS = 3;
const MIN_MATCH = 0.6;
/** Bounds the time that an answer takes to check. */
const MAX_MATCHED = 40;

export const DOUBT_MARK = '⚠';

export interface CheckedAnswer {
  /** With a mark after each doubted sentence, and any citations that were matched. */
  text: string;
  /** The model cited nothing, so code did. */
  matched: boolean;
  doubts: { sentence: string; missing: string[] }[];
}

interface Sent {
  n: number;
  markdown: string;
  /** What a reader of the passage takes as given: its page's title, site and heading. */
  setting: string;
}

function sentPassages(results: ToolResult[]): Sent[] {
  return results.flatMap((result) => {
    let heading = '';
    return (result.source?.passages ?? []).map(({ n, start, end, page = '', from }) => {
      const markdown = sentText(result).slice(start, end);
      heading = from ? placeName(from) : splitHeading({ markdown })[0] || heading;
      return {
        n,
        markdown,
        setting: [result.source?.title, result.source?.url.split('/')[2], heading, page].join('\n'),
      };
    });
  });
}

/** Where the sentences of a line end. A citation after a full stop belongs to the sentence before it. */
function sentenceEnds(line: string): number[] {
  // In a table's row, what is added goes inside the last cell.
  if (line.startsWith('|')) return [line.replace(/\s*\|\s*$/, '').length];
  const blanked = line.replace(CITATIONS, (citation) => ' '.repeat(citation.length));
  let from = 0;
  return splitSentences(blanked).map((sentence) => {
    from = blanked.indexOf(sentence, from) + sentence.length;
    return from + (LEADING_CITATIONS.exec(line.slice(from))?.[0].length ?? 0);
  });
}

const citedIn = (text: string): number[] => text.match(CITATIONS)?.join().match(/\d+/g)?.map(Number) ?? [];

function closest(claim: string, passages: Sent[]): Sent | undefined {
  const common = functionWords(words(claim));
  const own = [
    ...new Set(
      terms(
        words(claim)
          .filter((word) => !common.has(word))
          .join(' '),
      ),
    ),
  ];
  if (own.length < MIN_TERMS) return undefined;
  const best = passages[search(passages, own)[0]?.index ?? -1];
  const there = new Set(terms(best?.markdown ?? ''));
  return own.filter((term) => there.has(term)).length >= MIN_MATCH * own.length ? best : undefined;
}

/** Checks each sentence of a model's answer against the passages that it cites, of those in `results`. */
export function checkClaims(answer: string, results: ToolResult[]): CheckedAnswer {
  const passages = sentPassages(results);
  const byNumber = new Map(passages.map((passage) => [passage.n, passage]));
  const cites = citedIn(answer).some((n) => byNumber.has(n));
  const around = passages.map(({ markdown }) => markdown).join('\n');
  const checked: CheckedAnswer = { text: '', matched: false, doubts: [] };
  let tries = cites ? 0 : MAX_MATCHED;

  function additions(sentence: string): string {
    const claim = plainText(sentence.replace(LABEL, '').replace(CITATIONS, '')).replaceAll('**', '').trim();
    const match = tries-- > 0 ? closest(claim, passages) : undefined;
    const cited = match ? [match] : citedIn(sentence).flatMap((n) => byNumber.get(n) ?? []);
    if (!cited.length) return '';
    checked.matched ||= Boolean(match);
    const source = cited.map(({ markdown, setting }) => `${plainText(markdown)}\n${setting}`).join('\n');
    const missing = [...new Set([...missingNumbers(claim, source), ...missingNames(claim, source, around)])];
    if (missing.length) checked.doubts.push({ sentence: claim.replaceAll('\t', ' · '), missing });
    return (match ? ` [${match.n}]` : '') + (missing.length ? ` ${DOUBT_MARK}` : '');
  }

  function checkLine(line: string): string {
    const ends = sentenceEnds(line);
    const sentences = ends.map((end, at) => line.slice(ends[at - 1], end));
    return sentences.map((sentence) => sentence + additions(sentence)).join('') + line.slice(ends.at(-1));
  }

  const text = answer
    .split(FENCED)
    .map((piece, at) => (at % 2 ? piece : piece.replace(/^(?!#).+$/gm, checkLine)))
    .join('');
  return { ...checked, text };
}
