import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { MissingData } from '../missing-data.ts';

const FOLDER = process.env.SIDELONG_QUESTIONS ?? join(import.meta.dirname, '../questions');

export const SETS = ['xquad.en', 'xquad.de', 'xquad.zh', 'xquad.ar', 'policyqa.dev'];

interface Squad {
  data: {
    title: string;
    paragraphs: { context: string; qas: { id: string; question: string; answers: { text: string }[] }[] }[];
  }[];
}

export interface Question {
  id: string;
  text: string;
  /** Each that people marked, with its paragraph. */
  answers: { paragraph: number; text: string }[];
}

export interface Article {
  title: string;
  paragraphs: string[];
  /** One that is asked of several paragraphs counts once. */
  questions: Question[];
  /** Every second article. Nothing may be tuned on them. */
  heldOut: boolean;
}

export function articlesOf(set: string): Article[] {
  const file = join(FOLDER, `${set}.json.gz`);
  if (!existsSync(file)) throw new MissingData('questions', FOLDER, 'SIDELONG_QUESTIONS');
  const { data }: Squad = JSON.parse(gunzipSync(readFileSync(file)).toString());
  return data.map(({ title, paragraphs }, at) => {
    const questions = new Map<string, Question>();
    for (const [paragraph, { qas }] of paragraphs.entries()) {
      for (const { id, question: text, answers } of qas) {
        const question = questions.get(text) ?? { id, text, answers: [] };
        question.answers.push(...answers.map((answer) => ({ paragraph, text: answer.text.trim() })));
        questions.set(text, question);
      }
    }
    return {
      title: title.replaceAll('_', ' '),
      paragraphs: paragraphs.map(({ context }) => context),
      questions: [...questions.values()],
      heldOut: at % 2 === 1,
    };
  });
}

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

/** The texts, cut where `count` words have been shown. */
export function firstWords<Shown extends { text: string }>(all: Shown[], count: number): Shown[] {
  let left = count;
  return all.flatMap((shown) => {
    if (left <= 0) return [];
    const found = [...segmenter.segment(shown.text)].filter(({ isWordLike }) => isWordLike);
    const text = shown.text.slice(0, found[left]?.index);
    left -= found.length;
    return { ...shown, text };
  });
}
