import { notForeign } from '../../../page/frames.ts';
import { boxOf, visibleBox } from '../../../page/geometry.ts';
import { elementOf, refOf } from '../../../page/refs.ts';
import { clip, collapse } from '../../../page/text.ts';
import { isTag } from '../../../page/tree.ts';
import type { Args } from '../primitives/catalog.ts';
import type { Mark, Snapshot } from '../primitives/snapshot.ts';
import { editorOf } from './code-editors.ts';
import { type Entry, isField, outline } from './outline.ts';
import { uncovered } from './uncovered.ts';
import { furtherIn, labelOf, wordsOf } from './wording.ts';

const MAX_MARKS = 200;
const MAX_VALUE_CHARS = 1200;
/** A longer text is prose, which nobody clicks. */
const MAX_CLICKED_CHARS = 80;

/** How far an entry lies above (negative) or below the viewport. */
function offsetOf({ element }: Entry): number {
  const { top, bottom } = boxOf(element);
  return bottom < 0 ? bottom : Math.max(top - innerHeight, 0);
}

/** A match brings its neighbours and all that is set in under it: a row's buttons follow its text. */
function around(entries: Entry[], query: string): Entry[] {
  const wanted = collapse(query).toLowerCase();
  const kept = new Set<Entry>();
  for (const [index, entry] of entries.entries()) {
    if (
      !collapse(entry.text || wordsOf(entry, MAX_VALUE_CHARS))
        .toLowerCase()
        .includes(wanted)
    )
      continue;
    let end = index + 1;
    while ((entries[end]?.depth ?? 0) > entry.depth) end++;
    for (const each of entries.slice(Math.max(index - 1, 0), Math.max(end, index + 3))) kept.add(each);
  }
  return entries.filter((entry) => kept.has(entry));
}

/** Nothing shows that a script listens to an element, so every short text gets a ref too. */
function hasRef({ kind, element, text = '' }: Entry): boolean {
  if (kind !== 'text') return kind !== 'heading';
  return collapse(text).length <= MAX_CLICKED_CHARS && !isTag(element, 'p', 'body');
}

function lineOf(entry: Entry, next: Entry | undefined, maxValueChars: number): string {
  const repeatsLabel = entry.kind === 'text' && next && isField(next) && labelOf(next) === labelOf(entry);
  const words = repeatsLabel ? '' : wordsOf(entry, maxValueChars);
  if (!words) return '';
  const said = hasRef(entry) ? `[${refOf(entry.element)}] ${words}` : words.replace(/^text /, '');
  return ' '.repeat(entry.depth) + said;
}

function markOf({ kind, element }: Entry): Mark[] {
  const box = /control|clickable|icon|drawing/.test(kind) && visibleBox(editorOf(element) ?? element);
  return box ? [{ ref: refOf(element), x: box.x, y: box.y, width: box.width, height: box.height }] : [];
}

export function snapshot({ ref, query, max_chars, wide_chars, marks }: Args<'page.snapshot'>): Snapshot {
  const root = ref ? notForeign(elementOf(ref)) : undefined;
  const { entries, covered } = root
    ? { entries: outline(editorOf(root) ?? root), covered: false }
    : uncovered();
  const chosen = query ? around(entries, query) : entries;
  const placed = chosen.map((entry, index) => ({
    entry,
    index,
    offset: offsetOf(entry),
    line: '',
    near: false,
  }));
  const distance = ({ entry, offset }: (typeof placed)[number]): number =>
    Math.abs(offset) + (hasRef(entry) || entry.kind === 'heading' ? 0 : innerHeight / 2);

  const leftOut = { above: 0, below: 0 };
  const frames: string[] = [];
  const most = Math.max(max_chars, wide_chars);
  const maxValueChars = root ? Math.floor(max_chars * 0.8) : MAX_VALUE_CHARS;
  let used = 0;
  for (const each of placed.toSorted((a, b) => distance(a) - distance(b))) {
    const { entry, index } = each;
    if (used <= most) {
      each.line = lineOf(entry, chosen[index + 1], maxValueChars);
      if (!each.line) continue;
      used += each.line.length + 1;
    }
    each.near = used <= max_chars;
    if (!each.near) leftOut[each.offset < 0 ? 'above' : 'below']++;
    else if (isTag(entry.element, 'iframe') && !entry.element.contentDocument)
      frames.push(refOf(entry.element));
  }
  return {
    url: clip(location.href, 2000),
    title: clip(document.title, 300),
    outline: placed.flatMap(({ line, near }) => (near ? line : [])).join('\n'),
    wide: wide_chars ? placed.flatMap(({ line }) => line || []).join('\n') : '',
    partial: used > most,
    left_out: leftOut,
    foreign_frames: frames,
    covered,
    goes_on: furtherIn(document.scrollingElement ?? document.documentElement).includes('below'),
    load: performance.timeOrigin,
    marks: marks ? entries.flatMap(markOf).slice(0, MAX_MARKS) : undefined,
  };
}
