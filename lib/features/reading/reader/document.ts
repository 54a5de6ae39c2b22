import type { PageContent, Passage, ReadOptions } from '../content/content.ts';
import { plainText } from '../content/plain-text.ts';
import type { ShadowOpener } from './elements.ts';
import { joinFrames } from './frames.ts';
import { readFrame } from './read-frame.ts';

/** Reads the current document. Frames from other origins are named in `gaps`. */
export async function readDocument(options: ReadOptions, openShadow?: ShadowOpener): Promise<PageContent> {
  return joinFrames(await readFrame(options, openShadow), []);
}

/** Scrolls to the passage and highlights it. False if the page no longer has it. */
export async function revealPassage(passage: Passage, openShadow?: ShadowOpener): Promise<boolean> {
  const { reveal } = await import('./reveal.ts');
  return reveal(passage, openShadow);
}

export function toPlainText(content: PageContent): string {
  return content.passages.map(({ markdown }) => plainText(markdown)).join('\n\n');
}
