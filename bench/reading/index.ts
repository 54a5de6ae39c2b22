import type { PageContent } from '../../lib/features/reading/content/content.ts';
import {
  answerExtractively,
  summarizeExtractively,
} from '../../lib/features/reading/extractive/extractive.ts';
import { excerpt } from '../../lib/features/reading/passages/excerpt.ts';
import { sections } from '../../lib/features/reading/passages/sections.ts';
import { savedPages } from '../reader/saved-pages.ts';
import type { BenchResult } from '../run.ts';
import { round } from '../statistics.ts';

const SIZES = [20_000, 200_000, 2_000_000];
const QUESTION = 'How long does the battery last?';

const JOBS: Record<string, (page: PageContent) => unknown> = {
  'fit from the start': (page) => excerpt(page, { budgetTokens: 4000, earlier: [] }),
  'fit by a query': (page) => excerpt(page, { budgetTokens: 4000, query: QUESTION, earlier: [] }),
  'split into sections': (page) => sections(page, 4000, []),
  'summary, no model': (page) => summarizeExtractively(page, []),
  'answer, no model': (page) => answerExtractively(page, QUESTION, []),
};

/** The saved pages' own paragraphs, one after another, up to a size. */
function pageOf(paragraphs: string[], chars: number): PageContent {
  const passages: PageContent['passages'] = [];
  for (let size = 0; size < chars; ) {
    const markdown = paragraphs[passages.length % paragraphs.length] ?? '';
    passages.push({ markdown });
    size += markdown.length;
  }
  return { title: 'A long page', url: 'https://example.com/', passages, gaps: [] };
}

async function cpuMs(work: () => unknown): Promise<number> {
  const runs: number[] = [];
  while (runs.length < 3) {
    const before = process.cpuUsage();
    await work();
    const { user, system } = process.cpuUsage(before);
    runs.push((user + system) / 1000);
  }
  return Math.round(Math.min(...runs));
}

/** How the CPU time of fitting, searching and ranking grows with the page. Tenfold is linear. */
export async function run(): Promise<BenchResult> {
  const paragraphs = savedPages().flatMap(({ text }) => text.split(/\n\s*\n/).filter(Boolean));
  const pages = SIZES.map((chars) => pageOf(paragraphs, chars));
  const table: BenchResult['table'] = [];
  for (const [job, work] of Object.entries(JOBS)) {
    const times: number[] = [];
    for (const page of pages) times.push(await cpuMs(() => work(page)));
    const growth = round((times[2] ?? 0) / (times[1] ?? 1), 1);
    table.push({
      job,
      ...Object.fromEntries(SIZES.map((size, at) => [`ms, ${size} chars`, times[at] ?? 0])),
      growth,
    });
  }
  return { table, summary: Object.fromEntries(table.map(({ job, growth }) => [job, growth])) };
}
