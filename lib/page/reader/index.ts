import type { PageContent, Passage, ReadOptions } from '../content.ts';
import { plainText } from './plain-text.ts';

export async function readDocument({ scope }: ReadOptions): Promise<PageContent> {
  const main = scope === 'main' ? document.querySelector<HTMLElement>('main, [role=main]') : null;
  // biome-ignore lint/performance/useDomNodeTextContent: only rendered text may be read.
  const lines = (main ?? document.body).innerText.split('\n').filter((line) => line.trim());
  return {
    title: document.title,
    url: location.href,
    lang: document.documentElement.lang || undefined,
    passages: lines.map((markdown) => ({ markdown })),
    gaps: [],
  };
}

/** Scrolls to the passage and highlights it. False if the page no longer has it. */
export async function revealPassage(passage: Passage): Promise<boolean> {
  const { reveal } = await import('./reveal.ts');
  return reveal(passage);
}

export function toPlainText(content: PageContent): string {
  return content.passages.map(({ markdown }) => plainText(markdown)).join('\n\n');
}
