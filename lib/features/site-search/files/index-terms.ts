import { terms } from '../../../base/search/terms.ts';

const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+/g;

/**
 * Scripts without spaces, and Korean with its joined particles, go by pairs of letters. Splitting them into words
 * takes a dictionary, and the builder's and the visitor's would differ.
 */
export function indexTerms(text: string): string[] {
  const folded = text.normalize('NFKC');
  const pairs = (folded.match(UNSPACED) ?? []).flatMap((run) =>
    Array.from({ length: Math.max(1, run.length - 1) }, (_, at) => run.slice(at, at + 2)),
  );
  // One Chinese character is often a word.
  return [...terms(folded.replace(UNSPACED, ' ')), ...pairs, ...(folded.match(/[\u3400-\u9fff]/g) ?? [])];
}

/** Those that a typo can be told from. */
export const isSpelled = (term: string): boolean =>
  /^[\p{sc=Latin}\p{sc=Cyrl}\p{sc=Grek}\p{sc=Arab}]{3,}$/u.test(term);
