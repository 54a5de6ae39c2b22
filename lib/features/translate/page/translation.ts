// Runs in the page. The host takes batches from it, nearest to the view first, and gives back their translations.
import type { Piece } from './marks.ts';
import { Shown } from './shown.ts';
import { distanceOf, findUnits, roots, type Unit } from './units.ts';

const BATCH_CHARS = 1500;
const BATCH_UNITS = 25;
const SCAN_MS = 400;
/** A ticker would otherwise cost a request every second. */
const MAX_CHANGES_A_MINUTE = 6;
const MAX_CHARS = 1_000_000;
const WATCHED = {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ['class', 'style', 'hidden', 'open'],
};

export interface Choice {
  language: string;
  both: boolean;
}

export interface Status extends Choice {
  done: number;
  waiting: number;
  failed: number;
}

interface Current extends Choice {
  shown: Shown;
  observer: MutationObserver;
  /** Translations by their pieces, with null for a failure. */
  known: Map<string, string[] | null>;
  /** What each unit was when it was last dealt with, by its first node, and when it has changed of late. */
  settled: WeakMap<Node, { key: string; times: number[] }>;
  waiting: { unit: Unit; key: string }[];
  chars: number;
}

let current: Current | undefined;
let isScanDue = false;
let tellHost = (): void => {};

export function onWaiting(listener: () => void): void {
  tellHost = listener;
}

/** Shows what is known, and lists the rest. */
function settle(now: Current, units: Unit[]): void {
  const { shown, known, settled, both, language } = now;
  now.waiting = units.flatMap((unit) => {
    const [first] = unit.nodes;
    const originals = unit.nodes.map(shown.originalOf);
    const pieces = originals.map((text, at) => ({ text, kind: unit.kinds[at] }));
    const key = JSON.stringify(pieces);
    const before = first && settled.get(first);
    if (!first || (key === before?.key && !unit.nodes.some((node) => shown.isOverwritten(node)))) return [];
    const hasWords = pieces.some(({ text, kind }) => kind !== 'fixed' && /\p{L}/u.test(text));
    const texts = hasWords ? known.get(key) : originals;
    const times = before?.times.filter((time) => time > Date.now() - 60_000) ?? [];
    // An old translation must not stand for a new text, even for a moment.
    if (before && both) shown.dropLines((node) => node !== first);
    if (!both) shown.write(unit, texts ?? originals);
    else if (texts && texts.join('') !== originals.join('')) shown.addLine(unit, texts.join(''), language);
    if (texts === undefined && times.length < MAX_CHANGES_A_MINUTE && now.chars < MAX_CHARS) {
      if (before) before.key = '';
      return { unit, key };
    }
    settled.set(first, { key, times: [...times, Date.now()] });
    if (!texts) shown.markFailed(unit);
    return [];
  });
}

function scan(now: Current): void {
  now.shown.dropLines((node) => node.isConnected);
  settle(now, findUnits(now.shown.originalOf));
  // That drops the records of its own changes.
  now.observer.takeRecords();
  for (const root of roots()) now.observer.observe(root, WATCHED);
}

function scanSoon(): void {
  if (isScanDue) return;
  isScanDue = true;
  setTimeout(() => {
    isScanDue = false;
    if (!current) return;
    scan(current);
    if (current.waiting.length) tellHost();
  }, SCAN_MS);
}

/** Its longest texts. */
export function describe(): { declared: string; sample: string } {
  const { originalOf } = current?.shown ?? new Shown();
  const texts = findUnits(originalOf).map(({ nodes }) => nodes.map(originalOf).join(''));
  texts.sort((a, b) => b.length - a.length);
  return { declared: document.documentElement.lang, sample: texts.slice(0, 8).join('\n').slice(0, 3000) };
}

export function restore(): void {
  current?.observer.disconnect();
  current?.shown.restore();
  current = undefined;
}

/** In the same language it keeps what was translated, and tries the failures again. */
export function start(choice: Choice): void {
  const known = new Map(
    choice.language === current?.language ? [...current.known].filter(([, texts]) => texts) : [],
  );
  restore();
  const observer = new MutationObserver(scanSoon);
  current = { ...choice, known, observer, shown: new Shown(), settled: new WeakMap(), waiting: [], chars: 0 };
  scan(current);
}

export function status(): Status | undefined {
  if (!current) return undefined;
  const { language, both, known, waiting } = current;
  const failed = [...known.values()].filter((texts) => !texts).length;
  return { language, both, failed, done: known.size - failed, waiting: waiting.length };
}

export function take(): { language: string; units: Piece[][] } | undefined {
  if (!current?.waiting.length) return undefined;
  const nearest = current.waiting.map(({ unit, key }) => ({ key, distance: distanceOf(unit) }));
  nearest.sort((a, b) => a.distance - b.distance);
  const units: Piece[][] = [];
  let chars = 0;
  for (const key of new Set(nearest.map((each) => each.key))) {
    const pieces: Piece[] = JSON.parse(key);
    chars += pieces.reduce((sum, { text }) => sum + text.trim().length, 0);
    if (units.length === BATCH_UNITS || (units.length && chars > BATCH_CHARS)) break;
    units.push(pieces);
  }
  current.chars += chars;
  return { language: current.language, units };
}

/** A unit that the page has changed meanwhile is not written to, and waits again. With `giveUp`, all that waits has failed. */
export function give(language: string, results: [Piece[], string[] | null][], giveUp: boolean): void {
  if (current?.language !== language) return;
  for (const { key } of giveUp ? current.waiting : []) current.known.set(key, null);
  for (const [pieces, texts] of results) current.known.set(JSON.stringify(pieces), texts);
  if (current.observer.takeRecords().length) scanSoon();
  settle(
    current,
    current.waiting.map(({ unit }) => unit),
  );
  current.observer.takeRecords();
}
