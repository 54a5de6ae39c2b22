import type { PageContent, Passage } from '../content/content.ts';
import { plainText } from '../content/plain-text.ts';
import type { ShadowOpener } from '../reader/blocks/elements.ts';
import { readFrame } from '../reader/read-frame.ts';
import type { Reading } from '../reader/walk/reading.ts';

/** Reads the current document. Frames from other origins are named in `gaps`. */
export async function readDocument(reading: Reading): Promise<PageContent> {
  const top = await readFrame(reading);
  if (top.content.passages.length && !top.foreign.length) return top.content;
  return (await import('./own-pdfs.ts')).joinOwnPdfs(top, reading);
}

/** Scrolls to the passage and highlights it. False if the page no longer has it. */
export async function revealPassage(passage: Passage, openShadow?: ShadowOpener): Promise<boolean> {
  if (passage.page) return (await import('./own-pdfs.ts')).revealInOwnPdf(passage);
  const { reveal } = await import('../reader/reveal.ts');
  return reveal(passage, openShadow);
}

/** Struck-out text keeps its marks, since an old price would otherwise pass for the price. */
export function toPlainText(content: PageContent): string {
  return content.passages.map(({ markdown }) => plainText(markdown, '~~')).join('\n\n');
}
