import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { parse, stringify } from 'yaml';
import type { Outcome } from './attempt.ts';
import { type Answer, type Model, newsIn, type Request, textOf } from './side.ts';

/** What a ref stood for: its line, the request that showed it, and how many equal lines came before it there. */
interface Meaning {
  line: string;
  request: number;
  nth: number;
}

export interface Turn extends Answer {
  refs?: Record<string, Meaning>;
}

interface Recording {
  /** How it went when it was recorded. */
  played: Outcome;
  turns: Turn[];
}

type Sighting = Meaning & { ref: string };

const FOLDER = process.env.SIDELONG_RECORDINGS ?? join(import.meta.dirname, 'recordings');
const ORIGIN = '{origin}';
/** `[kq12]` in an outline, `[ref=e12]` in a snapshot. */
const REF = /\[(?:ref=)?((?:\d+\.)*[a-z]\w*\d)\]/g;
const WORD = /\b(?:\d+\.)*[a-z]\w*\d\b/g;
/** Indentation, the mark of a change, and the focus. */
const PASSING = /^[\s+~-]+| \[active\]|:$/g;

const fileOf = (side: string, task: string): string => join(FOLDER, side, `${task}.yaml`);

export async function readRecording(side: string, task: string): Promise<Recording | undefined> {
  const file = fileOf(side, task);
  return existsSync(file) ? parse(await readFile(file, 'utf8')) : undefined;
}

export async function writeRecording(side: string, task: string, recording: Recording): Promise<void> {
  const file = fileOf(side, task);
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, stringify(recording, { lineWidth: 0 }));
}

function sightingsIn(request: Request, index: number, origin: string): Sighting[] {
  const found: Sighting[] = [];
  const news = newsIn(request, index === 0)
    .map(textOf)
    .join('\n')
    .replaceAll(origin, ORIGIN);
  for (const written of news.split('\n')) {
    for (const [, ref] of written.matchAll(REF)) {
      const line = written.replace(REF, '').replace(PASSING, '').replace(/ +/g, ' ').trim();
      found.push({ ref, line, request: index, nth: found.filter((each) => each.line === line).length });
    }
  }
  return found;
}

/** Lets `model` answer, and adds each answer to `turns`. */
export function recorded(model: Model, origin: string, turns: Turn[]): Model {
  const meanings = new Map<string, Meaning>();
  return async (request) => {
    for (const { ref, ...meaning } of sightingsIn(request, turns.length, origin)) meanings.set(ref, meaning);
    const answer = await model(request);
    const used = (JSON.stringify(answer.calls ?? []).match(WORD) ?? []).filter((word) => meanings.has(word));
    turns.push({
      ...JSON.parse(JSON.stringify(answer).replaceAll(origin, ORIGIN)),
      ...(used.length && { refs: Object.fromEntries(used.map((ref) => [ref, { ...meanings.get(ref) }])) }),
    });
    return answer;
  };
}

/** Dates and counters change between runs, so a line that differs only in its digits is second best. */
function findAgain({ line, request, nth }: Meaning, seen: Sighting[][]): string | undefined {
  for (const plain of [(text: string) => text, (text: string) => text.replace(/\d+/g, '0')]) {
    for (const sightings of [seen[request] ?? [], ...seen.toReversed()]) {
      const found = sightings.filter((each) => plain(each.line) === plain(line))[nth];
      if (found) return found.ref;
    }
  }
}

/** A model that gives the recorded answers, with this run's refs. */
export function replayed(turns: Turn[], origin: string, onLost: (line: string) => void): Model {
  const seen: Sighting[][] = [];
  return async (request) => {
    const { refs = {}, ...answer } = turns[seen.length] ?? { text: 'The recording ends here.' };
    seen.push(sightingsIn(request, seen.length, origin));
    const current = (word: string): string => {
      if (!Object.hasOwn(refs, word)) return word;
      const ref = findAgain(refs[word], seen);
      if (!ref) onLost(refs[word].line);
      return ref ?? word;
    };
    return JSON.parse(JSON.stringify(answer).replace(WORD, current).replaceAll(ORIGIN, origin));
  };
}
