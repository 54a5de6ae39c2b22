import { functionWords } from '../../../../base/search/function-words.ts';
import { stem, terms, words } from '../../../../base/search/terms.ts';
import { type Span, spansOf, wantedBy } from './wanted.ts';

const MAX_WORDS = 25;
const CLAUSE_MARK = /[;；·]/;

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

/** The stretches of a sentence that say something the question did not, and where it repeats the question. */
function compare(sentence: string, question: string): { news: Span[]; echoes: number[] } {
  const common = functionWords(words(sentence));
  const known = new Set(terms(question));
  const news: Span[] = [];
  const echoes: number[] = [];
  let open: Span | undefined;
  for (const { segment, index, isWordLike } of segmenter.segment(sentence)) {
    const [word = ''] = words(segment);
    if (isWordLike && common.has(word)) continue;
    if (isWordLike && known.has(stem(word))) {
      echoes.push(index);
      open = undefined;
    } else if (isWordLike) {
      if (!open) {
        open = [index, index];
        news.push(open);
      }
      open[1] = index + segment.length;
    } else if (CLAUSE_MARK.test(segment)) open = undefined;
  }
  return { news: news.filter((span) => words(sentence.slice(...span)).length <= MAX_WORDS), echoes };
}

/** The part of a sentence that most likely answers: of the kind that is asked for, and near the question's words. */
export function answerIn(sentence: string, question: string): Span | undefined {
  const wanted = wantedBy(question);
  const { news, echoes } = compare(sentence, question);
  const ofKind = wanted ? spansOf(sentence, wanted, new Set(terms(question))) : [];
  const worth = ([start, end]: Span): number =>
    echoes.reduce((sum, at) => sum + 1 / Math.sqrt(20 + Math.max(0, start - at, 1.5 * (at - end))), 0) *
    (ofKind.length ? 1 : Math.min(end - start, 60) ** 0.5);
  return (ofKind.length ? ofKind : news).sort((a, b) => worth(b) - worth(a))[0];
}
