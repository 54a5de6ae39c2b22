import { ticksAround } from '../../../../base/markdown.ts';
import { httpUrl, samePage } from '../../../../base/url.ts';
import type { TextRun } from './outline.ts';

const MAX_URL_CHARS = 200;
const TRACKING = /^(?:utm_\w+|fbclid|gclid|msclkid)$/;

/** Escapes only what would otherwise be read as a mark, since every backslash costs a token. */
export function escapeText(text: string): string {
  return text.replace(/`|\\(?=[!-/:-@[-`{-~]|$)|\](?=\()|~(?=~)/g, '\\$&');
}

export function escapeLineStart(line: string): string {
  return line.replace(/^(?:[>*+-] |#{1,6} |\|)/, '\\$&').replace(/^(\d{1,9})\. /, '$1\\. ');
}

/** Where a link leads, unless that is this page or too long to be worth its tokens. */
function address(link: HTMLAnchorElement): string | undefined {
  const url = httpUrl(link.href);
  if (!url || samePage(url.href, link.ownerDocument.URL)) return undefined;
  if (url.search) {
    for (const name of [...url.searchParams.keys()]) if (TRACKING.test(name)) url.searchParams.delete(name);
  }
  url.username = url.password = '';
  if (url.href.length > MAX_URL_CHARS) return undefined;
  return url.href.replaceAll('(', '%28').replaceAll(')', '%29').replaceAll('|', '%7C');
}

/** Renders neighbours that share a key together, with the space before them outside their marks. */
function renderGroups<Key>(
  runs: TextRun[],
  keyOf: (run: TextRun) => Key,
  render: (group: TextRun[], key: Key) => string,
): string {
  let markdown = '';
  let group: TextRun[] = [];
  for (const [index, run] of runs.entries()) {
    if (!group.length && run.text.startsWith(' ')) markdown += ' ';
    group.push(group.length ? run : { ...run, text: run.text.trimStart() });
    const next = runs[index + 1];
    if (next && keyOf(next) === keyOf(run)) continue;
    markdown += render(group, keyOf(run));
    group = [];
  }
  return markdown;
}

export const textOf = (runs: TextRun[]): string => runs.map(({ text }) => text).join('');

function marked(runs: TextRun[], escapeMore = (text: string): string => text): string {
  return renderGroups(
    runs,
    ({ mark }) => mark,
    (group, mark) => {
      const text = textOf(group);
      if (mark !== 'code') {
        const escaped = escapeMore(escapeText(text));
        return mark ? `~~${escaped}~~` : escaped;
      }
      const ticks = ticksAround(text, 1);
      return ticks.length > 1 ? `${ticks} ${text} ${ticks}` : `\`${text}\``;
    },
  );
}

/** One line of Markdown. An address in `linked` is not written again. */
export function inlineMarkdown(runs: TextRun[], linked: Set<string>): string {
  return renderGroups(
    runs,
    ({ link }) => link,
    (group, link) => {
      const url = link && address(link);
      const label = textOf(group);
      const awkward = /[[\]]/.test(label);
      if (!url || linked.has(url) || url === label || (awkward && group.some(({ mark }) => mark))) {
        return marked(group);
      }
      linked.add(url);
      return `[${marked(group, (text) => text.replace(/\[|\](?!\()/g, '\\$&'))}](${url})`;
    },
  ).trim();
}
