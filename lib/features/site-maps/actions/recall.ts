import {
  compareText,
  compareTimes,
  dig,
  fitting,
  isObject,
  type JsonObject,
  jsonBytes,
  listOf,
  stringsIn,
  textOf,
} from '../../../base/json.ts';
import { parseFileJson, readLines } from '../map/file-text.ts';
import { fileName } from '../map/paths.ts';
import { memoryKind } from './memory-paths.ts';
import { searchBy } from './search.ts';
import type { SiteSource } from './site-source.ts';

const FILES_OF_EACH_KIND = 200;
const CONTEXT_CHARS = 1200;

type Reader = (content: string, path: string) => JsonObject[];

const readContext: Reader = (content, path) => {
  const pieces: string[] = [];
  const lines = content.replace(/\r\n?/g, '\n').match(new RegExp(`.{1,${CONTEXT_CHARS}}\n*`, 'g')) ?? [];
  for (const line of lines) {
    const open = pieces.at(-1);
    if (open !== undefined && open.length + line.length <= CONTEXT_CHARS) pieces[pieces.length - 1] += line;
    else pieces.push(line);
  }
  return pieces.map((text) => ({ file: fileName(path), text: text.trim() }));
};

const readLessons: Reader = (content) => {
  const run = parseFileJson(content);
  const noted = dig(run, 'noted');
  return listOf(dig(run, 'lessons')).map((lesson) => ({
    ...(isObject(lesson) ? lesson : { text: lesson }),
    ...(isObject(noted) && { noted }),
  }));
};

const readItems: Reader = (content) => {
  const index = parseFileJson(content);
  const items = dig(index, 'items');
  return Object.values(isObject(items) ? items : {})
    .filter(isObject)
    .map((item) => ({ surface: dig(index, 'surface'), ...item }));
};

const readObservations: Reader = (content) =>
  readLines(content)
    .reverse()
    .flatMap(({ value }) => {
      if (!isObject(value)) return [];
      const { type, site, items, ...about } = value;
      return Array.isArray(items) ? items.map((item) => ({ ...about, item })) : [about];
    });

const SECTIONS: [name: string, kind: string, read: Reader][] = [
  ['context', 'context', readContext],
  ['lessons', 'runs', readLessons],
  ['items', 'items', readItems],
  ['observations', 'observations', readObservations],
];

async function readSection(
  source: SiteSource,
  paths: string[],
  kind: string,
  read: Reader,
): Promise<JsonObject[]> {
  // Runs and observations are named by their time.
  const order = kind === 'context' ? 1 : -1;
  const chosen = paths
    .filter((path) => memoryKind(path) === kind)
    .sort((a, b) => order * compareText(fileName(a), fileName(b)))
    .slice(0, FILES_OF_EACH_KIND);
  const records: JsonObject[][] = [];
  for (const path of chosen) records.push(read((await source.file(path))?.text ?? '', path));
  const unique = new Map(records.flat().map((record) => [JSON.stringify(record), record]));
  const seen = (record: JsonObject): string => textOf(record.last_seen_at) ?? '';
  return [...unique.values()].sort((a, b) => compareTimes(seen(b), seen(a)));
}

/** What is kept about a site in all scopes: the best matches for `query`, or else the most recent. */
export async function recall(
  source: SiteSource,
  paths: string[],
  query: string | undefined,
  maxBytes: number,
): Promise<JsonObject> {
  const sections: [string, JsonObject[]][] = [];
  for (const [name, kind, read] of SECTIONS) {
    const records = await readSection(source, paths, kind, read);
    const wordsOf = (record: JsonObject): string => Array.from(stringsIn(record), ([text]) => text).join(' ');
    sections.push([name, query?.trim() ? searchBy(records, wordsOf, query) : records]);
  }
  // The short sections go first, and leave the rest of their share to the long ones.
  sections.sort(([, a], [, b]) => a.length - b.length);
  const result: JsonObject = { ok: true };
  for (const [i, [name, records]] of sections.entries()) {
    const shown = fitting(records, (maxBytes * 0.9 - jsonBytes(result)) / (sections.length - i));
    result[name] = shown;
    if (shown.length < records.length) result[`more_${name}`] = records.length - shown.length;
  }
  return result;
}
