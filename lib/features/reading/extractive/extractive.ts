import { fenced } from '../../../base/markdown.ts';
import { terms } from '../../../base/search/terms.ts';
import type { ToolResult } from '../../../chat/transcript.ts';
import type { PageContent } from '../content/content.ts';
import { presenter } from '../passages/present.ts';
import { type BestPassage, bestPassages } from './best-passages.ts';
import { keySentences } from './key-sentences.ts';
import { asksForSummary, keywords } from './keywords.ts';
import { type TableHead, tableHead } from './table-head.ts';

export interface Extract {
  reading: ToolResult;
  markdown: string;
}

/**
 * Keeps page text from becoming markup, a citation, or a link by looking like an address. A closing bracket is
 * escaped only after numbers, since `\[` and `\]` around anything else make a formula.
 */
export function escapeMarkdown(text: string): string {
  return text
    .replace(/[\\`*_[<>#|~&$@]|(?<=\[\d[\d, ]{0,40})\]|:(?=\/\/)|(?<=www)\./gi, '\\$&')
    .replace(/^[ \t]*(\d*)([-+=.)])/gm, '$1\\$2');
}

/** The reading that holds the passages, and the citation for each. */
function cite(
  content: PageContent,
  picks: { index: number }[],
  earlier: ToolResult[],
): [ToolResult, string[]] {
  const indexes = [...new Set(picks.map(({ index }) => index))].sort((a, b) => a - b);
  const reading = presenter(content, earlier)(
    indexes,
    'These passages were picked without a language model.',
  );
  return [reading, picks.map(({ index }) => `[${reading.source.passages[indexes.indexOf(index)]?.n}]`)];
}

function nothing(content: PageContent, earlier: ToolResult[], reason: string): Extract {
  return { reading: cite(content, [], earlier)[0], markdown: reason };
}

function showTable(content: PageContent, { header, rows, more }: TableHead, earlier: ToolResult[]): Extract {
  const [reading, citations] = cite(content, rows, earlier);
  const body = [...rows.map(({ cells }) => cells), ...(more ? [['…']] : [])];
  const line = (cells: string[]): string => `|${cells.map(escapeMarkdown).join('|')}|`;
  const table = [line(header), `${'|-'.repeat(header.length)}|`, ...body.map(line)].join('\n');
  return { reading, markdown: `${table}\n\n${[...new Set(citations)].join(' ')}` };
}

/** The page's key sentences, each with its citation, or the top of the table that the page consists of. */
export function summarizeExtractively(content: PageContent, earlier: ToolResult[]): Extract {
  const table = tableHead(content.passages);
  if (table) return showTable(content, table, earlier);
  const sentences = keySentences(content);
  if (!sentences.length) return nothing(content, earlier, 'This page has no sentences to summarize.');
  const [reading, citations] = cite(content, sentences, earlier);
  const items = sentences.map(({ text }, at) => `- ${escapeMarkdown(text)} ${citations[at]}`);
  return { reading, markdown: items.join('\n') };
}

function quote({ heading, text, code }: BestPassage, previous?: BestPassage, citation = ''): string {
  return [
    heading && heading !== previous?.heading && `**${escapeMarkdown(heading.trim())}**`,
    text && `> ${escapeMarkdown(text).replaceAll('\n', '  \n> ')} ${citation}`,
    code && fenced(code, ''),
    !text && citation,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** The passages that best match a question. One that names no subject gets a summary. */
export function answerExtractively(content: PageContent, question: string, earlier: ToolResult[]): Extract {
  const asked = keywords(question, content.passages);
  if (asksForSummary(asked)) return summarizeExtractively(content, earlier);

  const found = bestPassages(content.passages, asked);
  if (!found.length) {
    return nothing(content, earlier, 'Nothing on this page matches. Try the words that the page would use.');
  }
  const [reading, citations] = cite(content, found, earlier);
  const blocks = found.map((passage, at) => quote(passage, found[at - 1], citations[at]));

  const matched = new Set(
    terms(found.map(({ index, heading }) => `${heading} ${content.passages[index]?.markdown}`).join(' ')),
  );
  const missing = [...new Set(asked)].filter((word) => !terms(word).some((term) => matched.has(term)));
  if (missing.length) blocks.push(`These passages do not mention: ${missing.join(', ')}.`);
  return { reading, markdown: blocks.join('\n\n') };
}
