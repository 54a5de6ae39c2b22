import type { ToolResult } from '../../../chat/transcript.ts';
import { sentText } from './citations.ts';

const CITATIONS = /\[\d+(?:, ?\d+)*\]/g;

/** How much of one page an answer was given, over all its readings of it. */
export interface Receipt {
  key: string;
  title: string;
  /** Of the characters. It is 100 only if nothing was left out. */
  percent: number;
  leftOut: number;
  total: number;
  gaps: string[];
  /** Exactly what was sent. */
  texts: string[];
  bySection: boolean;
  /** How many pages the passages were gathered from, or 0 for one that was read. */
  gatheredFrom: number;
  /** Those pages are ones that the user read earlier. */
  recalled: boolean;
  /** The page has other text beside the main content that was read. */
  mainOnly: boolean;
  /** The answer did not read the page itself, but cites an earlier reading. */
  earlier: boolean;
}

/** Readings of one page count together, unless its text changed between them. */
function keyOf({ source }: ToolResult): string {
  return JSON.stringify([source?.url, source?.title, source?.totalChars]);
}

function receiptOf(key: string, readings: ToolResult[], earlier: boolean): Receipt[] {
  const sources = readings.flatMap(({ source }) => source ?? []);
  const [source] = sources;
  if (!source) return [];
  const lengths = new Map(
    sources.flatMap(({ passages }) => passages.map(({ n, start, end }) => [n, end - start])),
  );
  const complete = sources.some(({ sentChars, totalChars }) => sentChars === totalChars);
  const leftOut = complete ? 0 : Math.max(0, source.totalPassages - lengths.size);
  const share = [...lengths.values()].reduce((sum, length) => sum + length, 0) / source.totalChars;
  return [
    {
      key,
      title: source.title || source.url,
      percent: leftOut ? Math.min(99, Math.ceil(100 * share)) : 100,
      leftOut,
      total: source.totalPassages,
      gaps: [...new Set(sources.flatMap(({ gaps }) => gaps.map(({ message }) => message)))],
      texts: readings.map(sentText),
      bySection: sources.some(({ sections }) => sections),
      gatheredFrom: new Set(source.passages.flatMap(({ from }) => from?.url ?? [])).size,
      recalled: readings.some(({ once }) => once),
      mainOnly: Boolean(source.mainOnly),
      earlier,
    },
  ];
}

/** One for each page that an answer read (`own`), or whose passages from `all` results its text cites. */
export function receipts(own: ToolResult[], all: ToolResult[], text: string): Receipt[] {
  const cited = new Set(text.match(CITATIONS)?.join().match(/\d+/g)?.map(Number));
  for (const { source } of own) for (const { n } of source?.passages ?? []) cited.delete(n);
  const borrowed = all.filter(({ source }) => source?.passages.filter(({ n }) => cited.delete(n)).length);
  const used = [...own, ...borrowed];
  return [...new Set(used.map(keyOf))].flatMap((key) => {
    const readings = used.filter((reading) => keyOf(reading) === key);
    return receiptOf(key, readings, !readings.some((reading) => own.includes(reading)));
  });
}
