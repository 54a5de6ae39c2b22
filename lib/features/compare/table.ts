import { callerFor } from '../../agent/budget.ts';
import { instructions } from '../../agent/instructions.ts';
import { addUsage, streamTo } from '../../agent/step.ts';
import { wrapUntrusted } from '../../base/untrusted.ts';
import { httpUrl } from '../../base/url.ts';
import type { ToolResult } from '../../chat/transcript.ts';
import type { Model } from '../../models/model.ts';
import { collapse } from '../../page/text.ts';
import {
  addedTo,
  escapeMarkdown,
  excerpt,
  factFor,
  findCited,
  type PageContent,
  presenter,
  type ReadingTurn,
  readWhole,
  resultsIn,
  sentenceFor,
} from '../reading/index.ts';
import { columnsOf } from './columns.ts';

const PAGE_TOKENS = 6000;
const MAX_CELL_CHARS = 400;
const NOT_FOUND = '—';
const CITATIONS = /\s*\[\d+(?:, ?\d+)*\]/g;
const SAYS_NOTHING = /^(?:[-–—]*|n\/a|none|not (?:found|stated|given|mentioned|specified)\b.*)\.?$/i;

interface Row {
  reading: ToolResult;
  cells: string[];
}

const inLine = (text: string): string =>
  escapeMarkdown(collapse(text).slice(0, MAX_CELL_CHARS).toWellFormed());

async function withoutModel(turn: ReadingTurn, content: PageContent, columns: string[]): Promise<Row> {
  const picks = await Promise.all(columns.map((column) => factFor(content, column)));
  const indexes = [...new Set(picks.flatMap((pick) => pick?.index ?? []))].sort((a, b) => a - b);
  const reading = presenter(content, resultsIn(turn.messages()))(
    indexes,
    'These passages were picked without a language model.',
  );
  const cells = picks.map((pick) =>
    pick ? `${inLine(pick.text)} [${reading.source.passages[indexes.indexOf(pick.index)]?.n}]` : NOT_FOUND,
  );
  return { reading, cells };
}

/** A cell cites only its own page. If the model names no passage of it, code looks for one. */
async function cellOf(said: string, column: string, reading: ToolResult): Promise<string> {
  const text = said.replace(CITATIONS, '').replaceAll('**', '').trim();
  if (SAYS_NOTHING.test(text) && !(/^none/i.test(text) && said.match(CITATIONS))) return NOT_FOUND;
  const own = reading.source?.passages.map(({ n }) => n) ?? [];
  const named =
    said
      .match(CITATIONS)
      ?.join()
      .match(/\d+/g)
      ?.map(Number)
      .filter((n) => own.includes(n)) ?? [];
  if (named.length) return `${inLine(text)} [${[...new Set(named)].join(', ')}]`;
  const passages = own.flatMap((n) => findCited([reading], n)?.passage ?? []);
  const holding = passages.findIndex(({ markdown }) => markdown.toLowerCase().includes(text.toLowerCase()));
  const matched = holding >= 0 ? holding : (await sentenceFor(passages, `${column} ${text}`))?.index;
  const cited = own[matched ?? -1];
  return `${inLine(text)} ${cited ? `[${cited}]` : '(no source found)'}`;
}

/** Each page has a request to itself, so that none can speak for another. */
async function withModel(
  turn: ReadingTurn & { model: Model },
  content: PageContent,
  columns: string[],
  budgetTokens: number,
): Promise<Row> {
  const { prompt } = turn;
  const reading = excerpt(content, {
    budgetTokens,
    query: columns.join(' '),
    earlier: resultsIn(turn.messages()),
  });
  const text = [
    reading.text,
    prompt.selection && `The selection:\n${wrapUntrusted(prompt.selection.slice(0, 2000))}`,
    `For this page: ${prompt.text}`,
    `Answer from this page alone, with one short line for each number, ending in its citation, as in "1. Two years [7]". Write "-" where the page does not say.`,
    columns.map((column, at) => `${at + 1}. ${column}`).join('\n'),
  ];
  const answer = await streamTo(turn, {
    system: instructions(turn),
    messages: [{ role: 'user', text: text.filter(Boolean).join('\n\n') }],
    tools: [],
  });
  if (answer.usage) addUsage(turn, answer.usage);
  const numbered = new Map(
    Array.from(answer.text.matchAll(/^\W*(\d+)[.):]\W? (.*)/gm), ([, number, line]) => [
      Number(number),
      line,
    ]),
  );
  const lines = answer.text.split('\n').filter((line) => line.trim());
  const saidFor = (at: number): string | undefined =>
    numbered.get(at + 1) ??
    (columns.length === 1 ? answer.text : lines.length === columns.length ? lines[at] : undefined);
  const cells = columns.map((column, at) => {
    const said = saidFor(at);
    return said === undefined ? '(no answer)' : cellOf(said, column, reading);
  });
  return { reading, cells: await Promise.all(cells) };
}

/** Code makes the table, so that it has every row whatever the model. */
export async function answerWithTable(turn: ReadingTurn): Promise<void> {
  const { prompt, model, answer } = turn;
  const columns = columnsOf(prompt.text);
  const ids = addedTo(turn.messages()).filter(
    ({ promptId, kind }) => promptId === prompt.id && kind === 'tab',
  );
  const pages = [
    ...(httpUrl(prompt.page.url) ? [{ ...prompt.page, id: undefined }] : []),
    ...(prompt.tabs ?? []).map((tab, at) => ({ ...tab, id: ids[at]?.id })),
  ];
  const budget = Math.min(PAGE_TOKENS, model ? callerFor({ ...turn, model }).budgetTokens : 0);
  const rows: string[][] = [];
  for (const { id, title, url } of pages) {
    answer.setActivity({ kind: 'page', progress: rows.length / pages.length });
    const whole = await readWhole(turn, { id });
    const row =
      whole &&
      (await (model
        ? withModel({ ...turn, model }, whole.content, columns, budget)
        : withoutModel(turn, whole.content, columns)));
    if (row) whole?.record(row.reading);
    // Later requests hold the table.
    const name = (await turn.host.mayRead(url)) ? inLine(title || url) : '(a site that is never read)';
    rows.push([name, ...(row?.cells ?? columns.map(() => '(not read)'))]);
  }
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const header = ['Page', ...columns.map(inLine)];
  answer.append('text', 1, [header, header.map(() => '---'), ...rows].map(line).join('\n'));
}
