import { nameOf, roleOf, shownValue } from '../../../page/accessibility.ts';
import { framesIn } from '../../../page/frames.ts';
import { isOwnInterface, isSealed } from '../../../page/off-limits.ts';
import { clip, collapse, spokenText } from '../../../page/text.ts';
import {
  activeElement,
  isElement,
  isTag,
  lineage,
  outerLineage,
  treeOf,
  withShadowRoots,
} from '../../../page/tree.ts';
import type { Args } from '../primitives/catalog.ts';
import type { Value } from '../primitives/protocol.ts';

// What a screen reader would say of this document: the changes in its live regions, and where the focus is.

const MAX_KEPT = 200;
const MAX_CHARS = 1000;
const LIVE = '[aria-live], [role=alert], [role=status], [role=log], output';
const READ_WHOLE = '[aria-atomic=true], :is([role=alert], [role=status], output):not([aria-atomic=false])';

type Politeness = 'assertive' | 'polite';

interface Announcement {
  seq: number;
  politeness: Politeness;
  text: string;
}

const heard: Announcement[] = [];
const settings: Record<Politeness, string> = { assertive: 'buffer', polite: 'buffer' };
let observer: MutationObserver | undefined;

const latest = (): number => heard.at(-1)?.seq ?? 0;
const elementAt = (node: Node): Element | null => (isElement(node) ? node : node.parentElement);

function politenessOf(region: Element): Politeness | undefined {
  const live = region.getAttribute('aria-live') ?? (region.matches('[role=alert]') ? 'assertive' : 'polite');
  return (live === 'assertive' || live === 'polite') && settings[live] !== 'off' ? live : undefined;
}

function announced(node: Node): string {
  const element = elementAt(node);
  if (!element || outerLineage(element).some((each) => isSealed(each) || each.ariaHidden === 'true'))
    return '';
  if (isElement(node)) return spokenText(node, MAX_CHARS);
  return node.nodeType === Node.TEXT_NODE && element.checkVisibility() ? collapse(node.nodeValue ?? '') : '';
}

/** The nodes to read out, by region. An alert speaks on arrival; other regions only when they change. */
function changesIn(records: MutationRecord[]): Map<Element, Set<Node>> {
  const changes = new Map<Element, Set<Node>>();
  for (const { type, target, addedNodes } of records) {
    for (const node of type === 'characterData' ? [target] : addedNodes) {
      const element = elementAt(node);
      if (!element?.isConnected) continue;
      const region = lineage(element).find((each) => each.matches(LIVE));
      if (region && (region !== node || region.matches('[role=alert]'))) {
        changes.set(
          region,
          (changes.get(region) ?? new Set<Node>()).add(region.matches(READ_WHOLE) ? region : node),
        );
      } else if (node === element) {
        for (const alert of element.querySelectorAll('[role=alert]')) changes.set(alert, new Set([alert]));
      }
    }
  }
  return changes;
}

function note(records: MutationRecord[]): void {
  for (const [region, nodes] of changesIn(records)) {
    const politeness = politenessOf(region);
    if (!politeness) continue;
    const outermost = [...nodes].filter((node) => !node.parentNode || !nodes.has(node.parentNode));
    const text = clip(collapse(outermost.map(announced).join(' ')), MAX_CHARS);
    if (text) heard.push({ seq: latest() + 1, politeness, text });
  }
  heard.splice(0, heard.length - MAX_KEPT);
}

/** Each call takes in the shadow roots and same-origin frames that have appeared since the last. */
function listen(root: Document = document): void {
  observer ??= new MutationObserver(note);
  for (const each of withShadowRoots(root)) {
    observer.observe(each, { childList: true, characterData: true, subtree: true });
  }
  for (const { contentDocument } of framesIn(root)) if (contentDocument) listen(contentDocument);
}

/** A text field's content is left out: it would match a pattern wherever the caret is. */
function focusText(): string {
  const active = activeElement();
  if (!active || isTag(active, 'body') || isOwnInterface(active)) return '';
  const element = treeOf(active).getElementById(active.getAttribute('aria-activedescendant') ?? '') ?? active;
  if (outerLineage(element).some((each) => each !== active && isSealed(each))) return '';
  const value = /^(?:textbox|searchbox)$/.test(roleOf(element)) ? '' : shownValue(element);
  return clip(collapse(`${nameOf(element)} ${value ?? ''}`), MAX_CHARS);
}

export function configureAnnouncements(given: Args<'a11y.announcements_configure'>): Value {
  settings.assertive = given.assertive ?? settings.assertive;
  settings.polite = given.polite ?? settings.polite;
  return { ...settings };
}

export function subscribeToAnnouncements(given: Args<'a11y.announcements_subscribe'>): Value {
  listen();
  return { subscribed: true, ...configureAnnouncements(given) };
}

export function readAnnouncements({ since: given, limit }: Args<'a11y.events.read'>): Value {
  listen();
  // A number from beyond the latest is of an earlier page, whose count this one does not continue.
  const since = given !== undefined && given > latest() ? 0 : given;
  const announcements =
    since === undefined
      ? heard.slice(Math.max(heard.length - limit, 0))
      : heard.filter(({ seq }) => seq > since).slice(0, limit);
  return { announcements, next_since: announcements.at(-1)?.seq ?? since ?? latest(), focus: focusText() };
}
