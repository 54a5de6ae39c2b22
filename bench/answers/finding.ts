import { readFile } from 'node:fs/promises';
import MiniSearch from 'minisearch';
import { env } from 'onnxruntime-web/wasm';
import { isEnglish } from '../../lib/base/search/function-words.ts';
import { words } from '../../lib/base/search/terms.ts';
import { dot, loadEmbedder } from '../../lib/features/meaning/embedder.ts';
import { OFFERED } from '../../lib/features/meaning/offered.ts';
import type { Compare } from '../../lib/features/reading/content/likeness.ts';
import { splitSentences } from '../../lib/features/reading/content/sentences.ts';
import { bestStatements, type Found } from '../../lib/features/reading/extractive/answers/best-statements.ts';
import { answerIn } from '../../lib/features/reading/extractive/answers/emphasis.ts';
import { keywords } from '../../lib/features/reading/extractive/keywords.ts';
import { fromHub } from '../../scripts/hub.ts';
import { type Article, firstWords, type Question } from './questions.ts';

const SHOWN_WORDS = 80;

type Shown = { index: number; text: string }[];
type Meaning = (question: string) => Compare;

/** The offered model, or the ONNX file and the `tokenizer.json` that are named. */
export async function meaningOf([weights, vocabulary]: string[]): Promise<Meaning> {
  // The browser's build cannot ask Node how many cores there are.
  env.wasm.numThreads = 1;
  const embedder = await loadEmbedder(
    await readFile(weights ?? (await fromHub(OFFERED.weights))),
    JSON.parse(await readFile(vocabulary ?? (await fromHub(OFFERED.vocabulary)), 'utf8')),
  );
  const vectors = new Map<string, Float32Array>();
  async function vectorOf(text: string): Promise<Float32Array> {
    const vector = vectors.get(text) ?? (await embedder.embed(text));
    vectors.set(text, vector);
    return vector;
  }
  return (question) => async (texts) => {
    if (!embedder.multilingual && !isEnglish(texts.join(' '))) return undefined;
    const scores: number[] = [];
    for (const text of texts) scores.push(dot(await vectorOf(question), await vectorOf(text)));
    return scores;
  };
}

/** The marked words must come from the marked paragraph. */
const holds = (shown: Shown, { answers }: Question): boolean =>
  answers.some(({ paragraph, text }) => shown.some((it) => it.index === paragraph && it.text.includes(text)));

const isHit = (shown: Shown, question: Question): boolean => holds(firstWords(shown, SHOWN_WORDS), question);

function ask({ paragraphs }: Article, question: string, compare?: Compare): Promise<Found> {
  const passages = paragraphs.map((markdown) => ({ markdown }));
  return bestStatements(passages, question, keywords(question, passages), compare);
}

/** Counts, by name, over the articles' questions. */
export async function findAnswers(articles: Article[], meaning: Meaning): Promise<Record<string, number>> {
  const counts: Record<string, number> = {};
  const count = (name: string, counted: unknown): void => {
    counts[name] = (counts[name] ?? 0) + Number(Boolean(counted));
  };
  for (const [at, article] of articles.entries()) {
    const sentences = article.paragraphs.flatMap((paragraph, index) =>
      splitSentences(paragraph).map((text) => ({ index, text })),
    );
    // Its own tokenizer finds no words in Chinese.
    const peer = new MiniSearch({
      fields: ['text'],
      ...(/\p{sc=Han}{9}/u.test(article.paragraphs.join()) && { tokenize: words }),
    });
    peer.addAll(sentences.map(({ text }, id) => ({ id, text })));
    const other = articles[(at + 1) % articles.length] ?? article;

    for (const question of article.questions) {
      const { statements, seemsToAnswer } = await ask(article, question.text);
      const [first] = statements;
      count('questions', true);
      count('keywords', isHit(statements, question));
      count(
        'embeddings',
        isHit((await ask(article, question.text, meaning(question.text))).statements, question),
      );
      for (const [name, options] of Object.entries({ exact: {}, fuzzy: { fuzzy: 0.2, prefix: true } }))
        count(
          name,
          isHit(
            peer.search(question.text, options).flatMap(({ id }) => sentences[id] ?? []),
            question,
          ),
        );
      count('doubted', !seemsToAnswer);
      count('doubtedElsewhere', !(await ask(other, question.text)).seemsToAnswer);
      if (!first || !holds([first], question)) continue;
      const bold = first.text.slice(...(answerIn(first.text, question.text) ?? [0, 0]));
      count('first', true);
      count(
        'emphasized',
        bold && question.answers.some(({ text }) => text.includes(bold) || bold.includes(text)),
      );
    }
  }
  return counts;
}
