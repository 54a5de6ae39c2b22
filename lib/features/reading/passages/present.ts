import { defuse, UNTRUSTED_CLOSE, UNTRUSTED_OPEN } from '../../../base/untrusted.ts';
import { samePage } from '../../../base/url.ts';
import type { Source } from '../../../chat/source.ts';
import type { ToolResult } from '../../../chat/transcript.ts';
import type { PageContent, Passage } from '../content/content.ts';
import { sentText } from './citations.ts';

const MAX_GAPS = 5;

export interface Reading extends ToolResult {
  source: Source;
}

/** Page text as the model sees it: it can pass neither for a tag nor for the label of a passage. */
export function asSent(markdown: string): string {
  return defuse(markdown).replace(/^(?=\[(?:\d+\]|…))/gm, '\\');
}

function oneLine(text: string, maxLength: number): string {
  return defuse(text.slice(0, maxLength).toWellFormed()).replace(/\s+/g, ' ');
}

export function clockTime(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}

/** A gathered passage's page and heading. */
export function placeName({ title, heading = '' }: NonNullable<Passage['from']>): string {
  return title.includes(heading) ? title : `${title} › ${heading}`;
}

function place({ page, seconds, from }: Passage): string {
  if (from) return `(${oneLine(placeName(from), 200)}, ${oneLine(from.url, 200)})\n`;
  if (page !== undefined) return `(page ${page}) `;
  return seconds === undefined ? '' : `(${clockTime(seconds)}) `;
}

/** The origins of the frames that the passages came from. Permissions depend on them. */
export function framesOf({ passages }: Source | PageContent): Pick<ToolResult, 'frameOrigins'> {
  const frameOrigins = [...new Set(passages.flatMap(({ frameOrigin }) => frameOrigin ?? []))];
  return frameOrigins.length ? { frameOrigins } : {};
}

/** Gives a passage the number that it had earlier in the conversation, or else the next free one. */
function numberer(url: string, earlier: ToolResult[]): (sent: string, passage: Passage) => number {
  const key = (sent: string, { page, seconds }: Omit<Passage, 'markdown'>): string =>
    `${page ?? seconds} ${sent}`;
  const known = new Map<string, Set<number>>();
  let last = 0;
  for (const result of earlier) {
    const { source } = result;
    const same = source && samePage(source.url, url);
    for (const passage of source?.passages ?? []) {
      last = Math.max(last, passage.n);
      if (!same) continue;
      const id = key(sentText(result).slice(passage.start, passage.end), passage);
      known.set(id, (known.get(id) ?? new Set<number>()).add(passage.n));
    }
  }
  return (sent, passage) => {
    // A page may repeat a text, and each occurrence has a number of its own.
    const numbers = known.get(key(sent, passage));
    const [n = ++last] = numbers ?? [];
    numbers?.delete(n);
    return n;
  };
}

/**
 * Writes out passages of a page for the model, by their indexes, which ascend. `note` is Sidelong's own word
 * on them, and follows the wrapping. Numbers run on from one call to the next.
 */
export function presenter(
  content: PageContent,
  earlier: ToolResult[],
): (indexes: number[], note: string) => Reading {
  const { url, title, passages, gaps } = content;
  const numberOf = numberer(url, earlier);
  const totalChars = passages.reduce((sum, { markdown }) => sum + markdown.length, 0);

  return (indexes, note) => {
    const source: Source = {
      url,
      title,
      passages: [],
      totalPassages: passages.length,
      sentChars: 0,
      totalChars,
      gaps,
      ...(content.mainOnly && { mainOnly: true }),
    };

    let text = `${UNTRUSTED_OPEN}Title: ${oneLine(title, 200)}\nURL: ${oneLine(url, 300)}`;
    for (const gap of gaps.slice(0, MAX_GAPS))
      text += `\nLimit of this reading: ${oneLine(gap.message, 300)}`;
    if (gaps.length > MAX_GAPS) text += `\nThere are ${gaps.length - MAX_GAPS} more such limits.`;

    let next = 0;
    for (const index of indexes) {
      const passage = passages[index];
      if (!passage) continue;
      if (index > next) text += `\n\n[… from=${next + 1}]`;
      next = index + 1;
      const { markdown, ...position } = passage;
      const sent = asSent(markdown);
      const n = numberOf(sent, passage);
      text += `\n\n[${n}] ${place(passage)}`;
      source.passages.push({ ...position, n, start: text.length, end: text.length + sent.length });
      source.sentChars += markdown.length;
      text += sent;
    }
    if (next < passages.length) text += `\n\n[… from=${next + 1}]`;

    const caution = gaps.length ? 'Never guess from the title at what could not be read. ' : '';
    const scope = content.mainOnly ? 'This is the main content; the scope "all" has the rest. ' : '';
    return {
      text: `${text}${UNTRUSTED_CLOSE}\n${caution}${scope}${note}`,
      untrusted: true,
      source,
      ...framesOf(source),
    };
  };
}
