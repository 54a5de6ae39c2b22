import { nameOf, roleOf, shownValue, statesOf } from '../../../page/accessibility.ts';
import { notForeign } from '../../../page/frames.ts';
import { boxOf } from '../../../page/geometry.ts';
import { isSecretField } from '../../../page/off-limits.ts';
import { elementOf, refOf } from '../../../page/refs.ts';
import { selectAll } from '../../../page/selectors.ts';
import { clip, collapse } from '../../../page/text.ts';
import { activeElement, isTag } from '../../../page/tree.ts';
import type { Args } from '../primitives/catalog.ts';
import type { Value } from '../primitives/protocol.ts';
import { type Entry, outline } from './outline.ts';

const MAX_LABEL_CHARS = 100;
const MAX_OPTIONS = 12;

/** Quoting keeps a page's text from passing for a line of the outline. */
const quote = (text: string): string => JSON.stringify(clip(collapse(text), MAX_LABEL_CHARS));

function details(control: Element): string[] {
  if (isSecretField(control)) return ['(secret: only the user can fill it)'];
  const value = shownValue(control);
  const facts = value ? [`= ${quote(value)}`] : [];
  if (isTag(control, 'input') && /date|time|month|week|color|file/.test(control.type))
    facts.push(control.type);
  if (isTag(control, 'select')) {
    const labels = [...control.options].map(({ label }) => label);
    const rest = labels.length > MAX_OPTIONS ? ` and ${labels.length - MAX_OPTIONS} more` : '';
    facts.push(`options: ${labels.slice(0, MAX_OPTIONS).map(quote).join(' ')}${rest}`);
  }
  return [...facts, ...statesOf(control), ...(activeElement() === control ? ['focused'] : [])];
}

/** The line of an entry, less its ref. Empty if it would say nothing. */
function wordsOf({ kind, element, text = '' }: Entry): string {
  if (kind === 'text') return /[\p{L}\p{N}]/u.test(text) ? quote(text) : '';
  const role = roleOf(element);
  const name = kind === 'scrollable' && role === 'generic' ? element.ariaLabel : nameOf(element);
  const label = name || (kind === 'control' && element.getAttribute('href'));
  const head =
    kind === 'clickable' || role === 'generic' ? kind : kind === 'scrollable' ? `scrollable ${role}` : role;
  return [head, ...(label ? [quote(label)] : []), ...(kind === 'control' ? details(element) : [])].join(' ');
}

/** How far an entry lies above (negative) or below the viewport. */
function offsetOf({ element }: Entry): number {
  const { top, bottom } = boxOf(element);
  return bottom < 0 ? bottom : Math.max(top - innerHeight, 0);
}

/** A match brings its neighbours: the button that belongs to a row's text stands beside it. */
function around(entries: Entry[], query: string): Entry[] {
  const wanted = collapse(query).toLowerCase();
  const hits = entries.map((entry) =>
    collapse(entry.text ?? wordsOf(entry))
      .toLowerCase()
      .includes(wanted),
  );
  return entries.filter((_, index) => hits.slice(Math.max(index - 2, 0), index + 2).includes(true));
}

export function snapshot({ ref, query, max_chars }: Args<'page.snapshot'>): Value {
  // Behind a modal dialog nothing can be operated.
  const root = ref
    ? notForeign(elementOf(ref))
    : (selectAll(document, 'dialog:modal').at(-1) ?? document.body);
  const all = outline(root);
  const placed = (query ? around(all, query) : all).map((entry) => ({
    entry,
    offset: offsetOf(entry),
    line: '',
  }));
  const distance = ({ entry, offset }: (typeof placed)[number]): number =>
    Math.abs(offset) + (entry.kind === 'text' ? innerHeight / 2 : 0);

  const leftOut = { above: 0, below: 0 };
  const frames: string[] = [];
  let room = max_chars;
  for (const each of placed.toSorted((a, b) => distance(a) - distance(b))) {
    const { kind, element, depth } = each.entry;
    const words = room > 0 ? wordsOf(each.entry) : undefined;
    if (words === '') continue;
    const own = words && kind !== 'text' && kind !== 'heading' ? refOf(element) : undefined;
    const line = `${' '.repeat(depth)}${own ? `[${own}] ` : ''}${words}`;
    room -= line.length + 1;
    if (room < 0) leftOut[each.offset < 0 ? 'above' : 'below']++;
    else {
      each.line = line;
      if (own && isTag(element, 'iframe') && !element.contentDocument) frames.push(own);
    }
  }
  return {
    url: clip(location.href, 2000),
    title: clip(document.title, 300),
    outline: placed.flatMap(({ line }) => line || []).join('\n'),
    left_out: leftOut,
    foreign_frames: frames,
  };
}
