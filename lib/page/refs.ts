import { SidelongError } from '../base/failure.ts';
import { describe, nameOf, roleOf, takesValue } from './accessibility.ts';
import { pathOf } from './frame-path.ts';
import { ForeignFrame, type FramePath, foreignFrameToward } from './frames.ts';
import { canScroll } from './geometry.ts';
import { isFindable } from './off-limits.ts';
import { spokenText } from './text.ts';
import { lineage } from './tree.ts';

// A ref names an element as it was when seen: `kq12`, or `0.kq12` inside a frame of another origin.
// The letters differ for each page load, so a ref from an earlier page finds nothing.

const ROW = 'tr, li, [role=row], [role=listitem], [data-index]';
const ROW_CHARS = 120;
const MAX_REFS = 20_000;

interface Sighting {
  id: string;
  element: WeakRef<Element>;
  identity: string;
}

const letters = String.fromCharCode(...crypto.getRandomValues(new Uint8Array(2)).map((n) => 97 + (n % 26)));
const byId = new Map<string, Sighting>();
const latest = new WeakMap<Element, Sighting>();
let issued = 0;

/** What an element means to a person. Lists recycle their nodes, so a button's row is part of it. */
export function identityOf(element: Element): string {
  const row = takesValue(element) ? undefined : lineage(element).find((each) => each.matches(ROW));
  // What an area holds changes as it scrolls.
  const isArea = roleOf(element) === 'generic' && (canScroll(element, 'y') || element.localName === 'svg');
  return JSON.stringify([
    roleOf(element),
    isArea ? element.ariaLabel : nameOf(element),
    element.getAttribute('href'),
    row && spokenText(row, ROW_CHARS).slice(0, ROW_CHARS),
  ]);
}

export function refOf(element: Element): string {
  const identity = identityOf(element);
  let sighting = latest.get(element);
  if (sighting?.identity !== identity || !byId.has(sighting.id)) {
    sighting = { id: letters + ++issued, element: new WeakRef(element), identity };
    latest.set(element, sighting);
    byId.set(sighting.id, sighting);
    byId.delete(letters + (issued - MAX_REFS));
  }
  return [...(pathOf(window) ?? []), sighting.id].join('.');
}

/** `button "Save" [kq12]`: enough for a model to carry on without a new snapshot. */
export function mention(element: Element): string {
  return `${describe(element)} [${refOf(element)}]`;
}

function parse(ref: string): { path: FramePath; id: string } {
  const parts = ref.replace(/[[\]\s]/g, '').split('.');
  return { id: parts.pop() ?? '', path: parts.map(Number) };
}

export function elementOf(ref: string): Element {
  const { path, id } = parse(ref);
  const sighting = byId.get(id);
  const frame = path.length > (pathOf(window)?.length ?? 0) && foreignFrameToward(path);
  if (frame) throw new ForeignFrame(frame);

  const element = sighting?.element.deref();
  if (!element?.isConnected || !element.ownerDocument.defaultView || !isFindable(element)) {
    throw new SidelongError('target_not_found', `${ref} is not on the page now. Look again.`);
  }
  if (identityOf(element) === sighting?.identity) return element;
  throw new SidelongError('target_changed', `${ref} or its row has changed. It is now ${mention(element)}.`);
}

export function isRefTo(ref: string, element: Element): boolean {
  return byId.get(parse(ref).id)?.element.deref() === element;
}
