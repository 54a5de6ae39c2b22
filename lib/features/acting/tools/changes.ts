import { diffArrays } from 'diff';
import type { Snapshot } from '../primitives/snapshot.ts';

const MAX_EDITS = 1000;
const MAX_GONE_LINES = 3;
const MAX_FAR_LINES = 20;
const MAX_ASIDE_CHARS = 70;

type Lines = Pick<Snapshot, 'outline' | 'wide' | 'partial'>;

/** An outline as it last was, and those of its lines that the model has been given. */
export interface Seen {
  keys: string[];
  given: Set<string>;
  partial: boolean;
}

export interface Changes {
  /** `+` new, `~` altered, `-` gone. A line with no mark says where. */
  lines: string[];
  /** Unchanged, and near the viewport for the first time. */
  nowInView: string[];
  seen: Seen;
}

const linesOf = (outline: string): string[] => outline.split('\n').filter(Boolean);
/** The focus moves with every step, which is no news. */
const keyOf = (line: string): string => line.trim().replace(/ focused$/, '');
const refIn = (key: string): string | undefined => /^\[.+?\]/.exec(key)?.[0];
const withoutRef = (key: string): string => key.replace(/^\[.+?\] /, '');
const aside = (key: string): string =>
  key.length > MAX_ASIDE_CHARS ? `${key.slice(0, MAX_ASIDE_CHARS).toWellFormed()}…` : key;

export function seenWhole({ outline, wide, partial }: Lines): Seen {
  return { keys: linesOf(wide).map(keyOf), given: new Set(linesOf(outline).map(keyOf)), partial };
}

function goneLines(gone: string[]): string[] {
  const named = gone.slice(0, gone.length > MAX_GONE_LINES + 1 ? MAX_GONE_LINES : undefined);
  const rest = gone.length - named.length;
  return [
    ...named.map((key) => `- ${aside(withoutRef(key))}`),
    ...(rest ? [`- and ${rest} more lines`] : []),
  ];
}

/** Undefined if the two have too little in common to compare. */
export function changesSince(before: Seen, now: Lines): Changes | undefined {
  const all = linesOf(now.wide);
  const { keys, given: near } = seenWhole(now);
  const hunks = diffArrays(before.keys, keys, { maxEditLength: MAX_EDITS });
  if (!hunks) return undefined;

  const hadRefs = new Set(before.keys.map(refIn));
  const had = new Set(before.keys);
  const hasRefs = new Set(keys.map(refIn));
  const redrawn = new Set(hunks.flatMap(({ added, value }) => (added ? value.map(withoutRef) : [])));
  const isGone = (key: string): boolean =>
    !(refIn(key) && hasRefs.has(refIn(key))) && !redrawn.has(withoutRef(key));
  const given = new Set(keys.filter((key) => before.given.has(key)));
  const lines: string[] = [];
  const isCommon = hunks.map(({ added, removed }) => !added && !removed);
  let at = 0;
  let far = 0;
  for (const [index, { added, removed, value }] of hunks.entries()) {
    const start = at;
    if (!removed) at += value.length;
    // Of a page too long to hold whole, lines come and go at both ends as it scrolls.
    const atEdge = index < isCommon.indexOf(true) || index > isCommon.lastIndexOf(true);
    if ((before.partial || now.partial) && atEdge) continue;
    if (removed) lines.push(...goneLines(value.filter(isGone)));
    if (!added) continue;
    const isAltered = (key: string): boolean =>
      Boolean(refIn(key)) && hadRefs.has(refIn(key)) && !had.has(key);
    const told = [...value.entries()].filter(([, key]) => near.has(key) || ++far <= MAX_FAR_LINES);
    const previous = keys[start - 1];
    if (previous && told.some(([, key]) => !isAltered(key))) lines.push(`  ${aside(previous)}`);
    const indent = Math.min(...all.slice(start, at).map((line) => line.search(/\S/)));
    for (const [offset, key] of told) {
      lines.push(`${isAltered(key) ? '~' : '+'} ${all[start + offset]?.slice(indent)}`);
      given.add(key);
    }
  }
  if (far > MAX_FAR_LINES) lines.push(`+ and ${far - MAX_FAR_LINES} more lines out of view`);
  const nowInView = linesOf(now.outline).filter((line) => !given.has(keyOf(line)));
  return { lines, nowInView, seen: { keys, given: new Set([...given, ...near]), partial: now.partial } };
}
