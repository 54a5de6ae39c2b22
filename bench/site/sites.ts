import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Article } from '../answers/questions.ts';

export interface Asked {
  text: string;
  /** The end of a page's address, and the words there that answer. */
  answers: { page: string; text: string }[];
}

const escaped = (text: string): string => text.replace(/[<&]/g, (mark) => `&#${mark.charCodeAt(0)};`);

export function writePage(
  site: string,
  name: string,
  language: string,
  title: string,
  paragraphs: string[],
): void {
  mkdirSync(site, { recursive: true });
  const body = paragraphs.map((text) => `<p>${escaped(text)}</p>`).join('\n');
  writeFileSync(
    join(site, name),
    `<!doctype html><html lang="${language}"><meta charset="utf-8"><title>${escaped(title)}</title><body><nav><a href="/">Home</a></nav><main><h1>${escaped(title)}</h1>${body}</main></body></html>`,
  );
}

/** Writes a page for each article, and gives the questions of one half. One that several pages answer counts once. */
export function writeArticles(
  site: string,
  language: string,
  articles: Article[],
  heldOut: boolean,
): Asked[] {
  const all = new Map<string, Asked['answers']>();
  for (const [at, { title, paragraphs, questions }] of articles.entries()) {
    writePage(site, `page-${at}.html`, language, title, paragraphs);
    for (const { text, answers } of questions)
      all.set(text, [
        ...(all.get(text) ?? []),
        ...answers.map((answer) => ({ page: `/page-${at}.html`, text: answer.text })),
      ]);
  }
  const wanted = new Set(
    articles
      .filter((it) => it.heldOut === heldOut)
      .flatMap(({ questions }) => questions.map(({ text }) => text)),
  );
  return [...wanted].map((text) => ({ text, answers: all.get(text) ?? [] }));
}

/** Pages of eight real paragraphs each, drawn with a fixed seed. */
export function writeFiller(site: string, count: number, paragraphs: string[]): void {
  let seed = 1;
  const next = (): string => {
    seed = (seed * 48_271) % 2_147_483_647;
    return paragraphs[seed % paragraphs.length] ?? '';
  };
  for (let at = 0; at < count; at++)
    writePage(site, `filler-${at}.html`, 'en', `Notes ${at}`, Array.from({ length: 8 }, next));
}

/** Swaps two letters in the question's longest word. */
export function withTypo({ text, answers }: Asked): Asked {
  const [longest = ''] = text.split(/\P{L}+/u).sort((a, b) => b.length - a.length);
  const at = 1 + (text.length % Math.max(1, longest.length - 2));
  const typed = longest.slice(0, at) + longest.charAt(at + 1) + longest.charAt(at) + longest.slice(at + 2);
  return { text: text.replace(longest, typed), answers };
}
