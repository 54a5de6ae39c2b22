import { words } from '../../../base/search/terms.ts';
import { plainText } from '../content/plain-text.ts';

/** Fewer words in quotation marks are a name or a manner of speaking. */
const MIN_WORDS = 4;

export const CODE = /^ *(`{3,}|~{3,})[\s\S]*?(?:^ *\1|(?![\s\S]))|`[^`\n]*`/gm;
const QUOTED =
  /(?<!\w)"(?=\S)([^"\n]{1,1000})"|„([^“”\n]{1,1000})[“”]|“([^”\n]{1,1000})”|«([^»\n]{1,1000})»|「([^」\n]{1,1000})」/g;
const CITATION = /\[\d+(?:\s*[,–-]\s*\d+)*\]/g;
/** An ellipsis, or an editor's words in brackets. */
const OMISSION = /…|\.{3}|\[[^[\]]*\]/;

/** Only letters and digits count: models change case, punctuation and spacing when they quote. */
function letters(text: string): string {
  return words(text).join('');
}

function quotations(answer: string): string[] {
  // Code keeps its words, which may be part of a quotation, and loses its quotation marks.
  const prose = answer.replace(CODE, (code, fence) => (fence ? '' : code.replace(/["“”]/g, "'")));
  return prose.split('\n').flatMap((markdown) => {
    const line = plainText(markdown);
    const marked = [...line.matchAll(QUOTED)].map((match) => match.slice(1).join(''));
    // Models also use block quotes for remarks of their own, which cite nothing.
    const citedAt = line.search(CITATION);
    return !marked.length && /^ *>/.test(markdown) && citedAt > 0 ? [line.slice(0, citedAt)] : marked;
  });
}

function occursIn(source: string, parts: string[]): boolean {
  let at = 0;
  return parts.every((part) => {
    const found = source.indexOf(part, at);
    at = found + part.length;
    return found >= 0;
  });
}

/** The quotations in an answer that none of the Markdown `sources` contains. */
export function unsupportedQuotations(answer: string, sources: string[]): string[] {
  const quoted = new Set(quotations(answer).filter((quotation) => words(quotation).length >= MIN_WORDS));
  if (!quoted.size) return [];
  const known = sources.map((source) =>
    // A quotation may run from one passage into the next, over its label.
    letters(
      plainText(source.replace(/^\[\d+\] (?:\((?:page \d+|\d+:\d\d)\) )?/gm, '')).replace(CITATION, ''),
    ),
  );
  return [...quoted]
    .filter((quotation) => {
      const parts = quotation.split(OMISSION).map(letters);
      return !known.some((source) => occursIn(source, parts));
    })
    .map((quotation) => quotation.replace(CITATION, '').replaceAll('**', '').trim());
}
