import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { readFolder } from '../../cli/index/folder.ts';
import { listen } from '../../tests/servers/listen.ts';
import { articlesOf, firstWords, SETS } from '../answers/questions.ts';
import { MissingData } from '../missing-data.ts';
import type { BenchResult } from '../run.ts';
import { median, round } from '../statistics.ts';
import { DOCS_QUESTIONS } from './docs-questions.ts';
import { build, ENGINES } from './engines.ts';
import { type Asked, withTypo, writeArticles, writeFiller } from './sites.ts';

const DOCS = process.env.SIDELONG_DOCS ?? '/usr/share/doc/python3.11/html';
const SHOWN_WORDS = 500;
/** How many questions are each asked by a new visitor, for the bytes. */
const VISITORS = 15;
const SAMPLE = 150;

type Row = BenchResult['table'][number];

const squeezed = (text: string): string => text.replace(/\s+/g, '');
const sample = (all: Asked[], count: number): Asked[] =>
  all.filter((_, at) => at % Math.ceil(all.length / count) === 0);

/** A row for each engine. JSON counts at its gzipped size, as a host would send it. */
async function measure(
  name: string,
  site: string,
  sets: Record<string, Asked[]>,
  only: string[],
): Promise<Row[]> {
  let bytes = 0;
  const sizes = new Map<string, number>();
  const server = await listen((request, response) => {
    const path = join(site, new URL(request.url ?? '', 'http://site').pathname);
    if (!existsSync(path)) return void response.writeHead(404).end();
    const file = readFileSync(path);
    sizes.set(path, sizes.get(path) ?? (path.endsWith('.json') ? gzipSync(file).length : file.length));
    // Only the index counts, and not Pagefind's program.
    if (!path.includes('wasm')) bytes += sizes.get(path) ?? 0;
    response.end(file);
  });
  const rows: Row[] = [];
  for (const [engine, own] of Object.entries(ENGINES).filter(
    ([each]) => !only.length || only.includes(each),
  )) {
    const row: Row = { site: name, engine, ...(await build(own, site)) };
    const ask = await own.open(site, server.origin);
    for (const [column, questions] of Object.entries(sets)) {
      let found = 0;
      for (const { text, answers } of questions) {
        const shown = firstWords(await ask(text), SHOWN_WORDS);
        found += Number(
          answers.some((answer) =>
            shown.some(
              (it) => it.url.endsWith(answer.page) && squeezed(it.text).includes(squeezed(answer.text)),
            ),
          ),
        );
      }
      row[column] = round((100 * found) / questions.length, 1);
    }
    const downloads: number[] = [];
    // The words of the documentation's questions are common in the large sites, which costs the most.
    const firsts = [...sample(sets.found ?? [], VISITORS), ...sample(DOCS_QUESTIONS, VISITORS)];
    // MiniSearch's index is one file.
    for (const { text } of engine === 'minisearch' ? firsts.slice(0, 1) : firsts) {
      bytes = 0;
      await (await own.open(site, server.origin))(text);
      downloads.push(Math.round(bytes / 1000));
    }
    rows.push({ ...row, medianKB: median(downloads), mostKB: Math.max(...downloads) });
    console.error(JSON.stringify(rows.at(-1)));
  }
  await server.close();
  rmSync(site, { recursive: true });
  return rows;
}

/** Sidelong's site index beside two peers. Arguments narrow it to engines, to `articles`, `docs` or `large`, or to `--tuning`. */
export async function run(args: string[]): Promise<BenchResult> {
  if (!existsSync(DOCS)) throw new MissingData('the pages of Python’s documentation', DOCS, 'SIDELONG_DOCS');
  const only = args.filter((arg) => arg in ENGINES);
  const wants = (part: string): boolean =>
    args.includes(part) || !args.some((arg) => /^(?:articles|docs|large)$/.test(arg));
  const heldOut = !args.includes('--tuning');
  const folder = (): string => mkdtempSync(join(tmpdir(), 'sidelong-site-'));
  const table: Row[] = [];

  for (const set of wants('articles') ? SETS : []) {
    const site = folder();
    const found = writeArticles(site, /xquad\.(\w+)/.exec(set)?.[1] ?? 'en', articlesOf(set), heldOut);
    const typos = /\.(?:en|de)$/.test(set) && { withTypo: sample(found, SAMPLE).map(withTypo) };
    table.push(...(await measure(set, site, { found, ...typos }, only)));
  }
  if (wants('docs')) {
    const site = folder();
    cpSync(DOCS, site, {
      recursive: true,
      filter: (path) =>
        /\.html$/.test(path) || statSync(path, { throwIfNoEntry: false })?.isDirectory() === true,
    });
    table.push(
      ...(await measure(
        'Python docs',
        site,
        { found: DOCS_QUESTIONS, withTypo: DOCS_QUESTIONS.map(withTypo) },
        only,
      )),
    );
  }
  if (wants('large')) {
    const paragraphs: string[] = [];
    await readFolder(DOCS, {
      add: ({ blocks }) =>
        paragraphs.push(
          ...blocks.flatMap(({ markdown, isCode }) => (!isCode && markdown.length > 150 ? markdown : [])),
        ),
      fail: console.error,
    });
    for (const pages of [1000, 10_000]) {
      const site = folder();
      const articles = articlesOf('xquad.en');
      const found = sample(writeArticles(site, 'en', articles, heldOut), SAMPLE);
      writeFiller(site, pages - articles.length, paragraphs);
      table.push(...(await measure(`${pages} pages`, site, { found }, only)));
    }
  }
  return {
    table,
    summary: Object.fromEntries(table.map(({ site, engine, ...figures }) => [`${site}, ${engine}`, figures])),
  };
}
