import { fenced } from '../../../base/markdown.ts';
import { terms } from '../../../base/search/terms.ts';
import type { ToolResult } from '../../../chat/transcript.ts';
import type { PageContent } from '../content/content.ts';
import type { Compare } from '../content/likeness.ts';
import { REMARKS } from '../content/remarks.ts';
import { presenter } from '../passages/present.ts';
import { bestStatements } from './answers/best-statements.ts';
import { answerIn } from './answers/emphasis.ts';
import type { Statement } from './answers/statements.ts';
import type { Span } from './answers/wanted.ts';
import { asksForSummary, keywords } from './keywords.ts';
import { mainPoints } from './summaries/main-points.ts';
import { type TableHead, tableHead } from './summaries/table-head.ts';

const POINTS = { short: 3, long: 15 };
/** A sentence that holds this much of a corrected question shows that the correction was right. */
const MOST_WORDS = 0.7;

export interface Extract {
  reading: ToolResult;
  markdown: string;
  unanswered?: boolean;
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

/** The page's main points, each with its citation, or the top of the table that the page consists of. */
export function summarizeExtractively(
  content: PageContent,
  earlier: ToolResult[],
  length?: 'short' | 'long',
): Extract {
  const table = tableHead(content.passages);
  if (table) return showTable(content, table, earlier);
  const most = length && POINTS[length];
  const points = mainPoints(content, most).slice(0, most);
  if (!points.length) return nothing(content, earlier, REMARKS.remarkNoSentences);
  const [reading, citations] = cite(content, points, earlier);
  const items = points.map(
    ({ label, text }, at) => `- ${label ? `**${label}:** ` : ''}${escapeMarkdown(text)} ${citations[at]}`,
  );
  return { reading, markdown: items.join('\n') };
}

function quote(
  { text, label, sequel }: Statement,
  answer: Span | undefined,
  citations: string[],
  above?: string,
): string {
  const [start, end] = answer ?? [0, 0];
  const [before, middle, after] = [text.slice(0, start), text.slice(start, end), text.slice(end)].map(
    escapeMarkdown,
  );
  const sentence = answer ? `${before}**${middle}**${after}` : after;
  const lines = sequel && !sequel.isCode ? sequel.text.split('\n').map(escapeMarkdown) : [];
  const cited = [...new Set(citations)].join(' ');
  return [
    label && label !== above && `*${escapeMarkdown(label.trim())}*`,
    text && `> ${[sentence, ...lines].join('  \n> ')} ${cited}`,
    sequel?.isCode && fenced(sequel.text, ''),
    !text && cited,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/**
 * The sentences that best answer a question. One that names no subject gets a summary. `typed` is the question
 * before its typos were corrected: a correction is a guess, so it alone does not make a text seem to answer.
 */
export async function answerExtractively(
  content: PageContent,
  question: string,
  earlier: ToolResult[],
  compare?: Compare,
  typed = question,
): Promise<Extract> {
  const asked = keywords(question, content.passages);
  if (asksForSummary(asked)) return summarizeExtractively(content, earlier);

  const { passages } = content;
  const best = await bestStatements(passages, question, asked, compare);
  const { statements } = best;
  const isBorneOut = asked.length > 1 && statements.some(({ coverage }) => coverage >= MOST_WORDS);
  const { seemsToAnswer } =
    typed === question || isBorneOut
      ? best
      : await bestStatements(passages, typed, keywords(typed, passages), compare);
  const isSite = content.shape?.kind === 'site';
  const noAnswer = isSite ? REMARKS.remarkNotOnSite : REMARKS.remarkNotOnPage;
  if (!statements.length)
    return { ...nothing(content, earlier, `${noAnswer} ${REMARKS.remarkOtherWords}`), unanswered: true };
  const picks = statements.flatMap((statement) => [statement, statement.sequel ?? statement]);
  const [reading, citations] = cite(content, picks, earlier);
  const blocks = statements.map((statement, at) => {
    const answer = !at && seemsToAnswer && !statement.sequel ? answerIn(statement.text, question) : undefined;
    return quote(statement, answer, citations.slice(2 * at, 2 * at + 2), statements[at - 1]?.label);
  });
  if (!seemsToAnswer) blocks.unshift(`${noAnswer} ${REMARKS.remarkClosest}`);

  const onPage = new Set(
    terms([content.title, ...content.passages.map(({ markdown }) => markdown)].join(' ')),
  );
  const missing = [...new Set(asked)].filter((word) => !terms(word).some((term) => onPage.has(term)));
  // Where meaning found the answer, its words are beside the point.
  if (missing.length && !isSite && !statements[0]?.likeness)
    blocks.push(`${REMARKS.remarkUnmentioned} ${missing.join(', ')}.`);
  return { reading, markdown: blocks.join('\n\n'), unanswered: !seemsToAnswer };
}
