import type { BenchResult } from '../run.ts';
import { round } from '../statistics.ts';
import { checkSentences } from './checking.ts';
import { findAnswers, meaningOf } from './finding.ts';
import { type Article, articlesOf, SETS } from './questions.ts';

const percent = (part = 0, whole = 0): number => round((100 * part) / whole, 1);

/** How well questions are answered with no model, and claims checked. `--tuning` takes the other half of the articles. */
export async function run(args: string[]): Promise<BenchResult> {
  const half = (set: string): Article[] =>
    articlesOf(set).filter(({ heldOut }) => heldOut !== args.includes('--tuning'));
  const meaning = await meaningOf(args.filter((arg) => !arg.startsWith('--')));
  const summary: Record<string, Record<string, number>> = {};
  for (const set of SETS) {
    const found = await findAnswers(half(set), meaning);
    const { questions = 0, keywords = 0, embeddings = 0 } = found;
    const checked = set.startsWith('xquad') ? checkSentences(half(set), half('xquad.en')) : undefined;
    const share = (name: string): number => percent(checked?.[name], checked?.[`${name}Of`]);
    summary[set] = {
      questions,
      keywords: percent(keywords, questions),
      embeddings: percent(embeddings, questions),
      'MiniSearch, the better of exact and fuzzy': percent(
        Math.max(found.exact ?? 0, found.fuzzy ?? 0),
        questions,
      ),
      'misses removed by embeddings': percent(embeddings - keywords, questions - keywords),
      'answer in the first sentence': percent(found.first, questions),
      'of those, emphasized': percent(found.emphasized, found.first),
      '"no answer" on its own page': percent(found.doubted, questions),
      ...(checked && {
        '"no answer" on another page': percent(found.doubtedElsewhere, questions),
        'marked: changed number': share('number'),
        'marked: changed name': share('name'),
        'marked: true, copied': share('copied'),
        'marked: true, reworded': share('reworded'),
        'uncited, and matched': share('matched'),
        'of those, to the right paragraph': share('matchedRightly'),
      }),
    };
  }
  const table = Object.keys(summary['xquad.en'] ?? {}).map((measure) => ({
    measure,
    ...Object.fromEntries(SETS.map((set) => [set, summary[set]?.[measure] ?? ''])),
  }));
  return { table, summary };
}
