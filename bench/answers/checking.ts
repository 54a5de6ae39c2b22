import { splitSentences } from '../../lib/features/reading/content/sentences.ts';
import { checkClaims } from '../../lib/features/reading/passages/claims.ts';
import { presenter } from '../../lib/features/reading/passages/present.ts';
import type { Article, Question } from './questions.ts';

type Kind = 'number' | 'name';

/** By the English answer, since not every script shows a name. */
function kindOf(english: string, article: string): Kind | undefined {
  if (/^\d[\d,.]*%?$/.test(english)) return 'number';
  // A capital that only opens a sentence shows no name.
  if (
    !article
      .split(` ${english}`)
      .slice(0, -1)
      .some((before) => /[\p{Ll},]$/u.test(before))
  )
    return undefined;
  return /^\p{Lu}\p{Ll}+(?: \p{Lu}[\p{Ll}.]+){1,2}$|^\p{Lu}\p{Ll}{3,}$/u.test(english) ? 'name' : undefined;
}

/**
 * Two true sentences for each question: the page's own, and the question with its answer, which are in a person's
 * other words. Each is altered by putting in another question's answer of the same kind.
 */
export function checkSentences(articles: Article[], english: Article[]): Record<string, number> {
  const kinds = new Map(
    english.flatMap(({ questions, paragraphs }) =>
      questions.map(({ id, answers }) => [id, kindOf(answers[0]?.text ?? '', paragraphs.join('\n'))]),
    ),
  );
  const kindOfAnswer = ({ id }: Question): Kind | undefined => kinds.get(id);
  const all = articles.flatMap(({ questions }) => questions);
  const counts: Record<string, number> = {};
  const count = (name: string, counted: boolean): void => {
    counts[name] = (counts[name] ?? 0) + Number(counted);
    counts[`${name}Of`] = (counts[`${name}Of`] ?? 0) + 1;
  };

  for (const { title, paragraphs, questions } of articles) {
    const passages = paragraphs.map((markdown) => ({ markdown }));
    const reading = presenter({ title, url: '', passages, gaps: [] }, [])([...passages.keys()], '');
    for (const question of questions) {
      const [{ paragraph, text: answer } = { paragraph: 0, text: '' }] = question.answers;
      const context = paragraphs[paragraph] ?? '';
      const isMarked = (sentence: string): boolean =>
        checkClaims(`${sentence} [${paragraph + 1}]`, [reading]).doubts.length > 0;
      const own = splitSentences(context).find((sentence) => sentence.includes(answer));
      const reworded = `${question.text.trim().replace(/[?？؟]$/, '')}, ${answer}`;
      if (own) count('copied', isMarked(own));
      count('reworded', isMarked(reworded));
      const matched = /\[(\d+)\]/.exec(checkClaims(reworded, [reading]).text)?.[1];
      count('matched', matched !== undefined);
      if (matched) count('matchedRightly', Number(matched) === paragraph + 1);

      const kind = kindOfAnswer(question);
      const start = all.indexOf(question);
      const wrong = [...all.slice(start), ...all.slice(0, start)]
        .filter((each) => kindOfAnswer(each) === kind)
        .map(({ answers }) => answers[0]?.text ?? '')
        .find((text) => !`${title} ${context}`.includes(text));
      if (!kind || !wrong) continue;
      for (const sentence of own ? [own, reworded] : [reworded]) {
        const at = sentence.lastIndexOf(answer);
        count(kind, isMarked(sentence.slice(0, at) + wrong + sentence.slice(at + answer.length)));
      }
    }
  }
  return counts;
}
