import { nameOf } from '../../../page/accessibility.ts';
import { isLoading } from '../../../page/busy.ts';
import { isRendered } from '../../../page/geometry.ts';
import type { Line, PageLines } from '../../../page/lines-schema.ts';
import { findSpot } from '../../../page/locate/spot.ts';
import { documents, selectEverywhere, textElements, textIn } from '../../../page/locate/traits.ts';
import { isOwnInterface, refuseSecret } from '../../../page/off-limits.ts';
import { clip, collapse, spokenText } from '../../../page/text.ts';
import { lineage } from '../../../page/tree.ts';
import type { Args } from '../primitives/catalog.ts';

const MAX_LINES = 5000;
const MAX_LINE_CHARS = 5000;
const MARK_MS = 60_000;
const ERROR = /(?:^|[\s_-])(?:errors?|invalid|failed|failure|errorlist|errornote)(?:$|[\s_-])|[a-z]Error/;
const RED = /(?:^|[\s_-])danger(?:$|[\s_-])/;
const ITEM = ':is(li, tr, article, [role=row], [role=listitem])';
const NOTICE =
  '[role=alert], [role=status], [role=alertdialog], output, [class*=toast i], [class*=alert i], [class*=flash i], [class*=notif i]';
const ADVERT = /(?:^|[\s_-])(?:ads?|advert\w*|sponsor\w*|adsbygoogle|promoted)(?:$|[\s_-])/i;
const ADVERT_LABEL = /^(?:ad|advert(?:isement)?|sponsored|promoted|anzeige|werbung|publicité|publicidad)$/i;

/** What the page showed at the mark, and what has been written to since. */
let marked:
  | { shown: WeakSet<Element>; touched: WeakSet<Node>; refused: WeakSet<object>; stop: AbortController }
  | undefined;

const namesOf = (element: Element): string => `${element.id} ${element.getAttribute('class')}`;

/** In a row of data, red is only a colour. */
const isError = (element: Element): boolean =>
  ERROR.test(namesOf(element)) ||
  (RED.test(namesOf(element)) &&
    (element.matches(NOTICE) || !element.closest(`${ITEM}:not(:has(input, select, textarea))`)));

function blockOf(element: Element, root: Element): Element {
  const isBlock = (each: Element): boolean =>
    each === root ||
    each.matches(NOTICE) ||
    isError(each) ||
    !/^(?:inline|contents)/.test(getComputedStyle(each).display);
  return lineage(element).find(isBlock) ?? element;
}

type Block = [block: Element, text: string, parts: Element[]];

/** Each block that shows text, with that text less the blocks inside it. */
function blocksIn(root: Element, isLeftOut: (element: Element) => boolean): Block[] {
  const parts = Map.groupBy(
    textElements(root).filter(
      (each) => !isOwnInterface(each) && each.checkVisibility({ opacityProperty: true }),
    ),
    (each) => blockOf(each, root),
  );
  const outer = new Set([...parts.keys()].flatMap((block) => lineage(block).slice(1)));
  const ownText = ({ childNodes }: Element): string[] =>
    [...childNodes].flatMap((node) => (node.nodeType === Node.TEXT_NODE ? (node.nodeValue ?? '') : []));
  return [...parts].flatMap(([block, all]): Block[] => {
    const kept = all.filter((each) => !isLeftOut(each));
    const isWhole = !outer.has(block) && kept.length === all.length;
    const text = collapse(isWhole ? spokenText(block, MAX_LINE_CHARS) : kept.flatMap(ownText).join(' '));
    return text ? [[block, clip(text, MAX_LINE_CHARS), kept]] : [];
  });
}

function kindOf(block: Element): Line['kind'] {
  if (block.closest('button, a, label, [role=button]')) return undefined;
  const near = lineage(block)
    .slice(0, 3)
    .filter((each) => !each.matches('body, html, main, form, :has(input, select, textarea)'));
  const explains =
    block.id &&
    document.querySelector(
      `[aria-invalid=true]:is([aria-errormessage~="${CSS.escape(block.id)}"], [aria-describedby~="${CSS.escape(block.id)}"])`,
    );
  if (explains || near.some(isError)) return 'error';
  if (near.some((each) => each.matches(NOTICE))) return 'notice';
  if (block.matches('h1, h2, [role=heading]')) return 'heading';
  return block.closest(ITEM) ? 'item' : undefined;
}

function mark(shown: Element[]): void {
  marked?.stop.abort();
  const [touched, refused, stop] = [new WeakSet<Node>(), new WeakSet(), new AbortController()];
  const signal = AbortSignal.any([stop.signal, AbortSignal.timeout(MARK_MS)]);
  const observer = new MutationObserver((records) => {
    for (const { target, type } of records)
      touched.add(type === 'characterData' ? (target.parentNode ?? target) : target);
  });
  for (const each of documents()) {
    observer.observe(each, { subtree: true, childList: true, characterData: true });
    each.addEventListener('invalid', ({ target }) => target && refused.add(target), {
      capture: true,
      signal,
    });
  }
  signal.addEventListener('abort', () => observer.disconnect());
  marked = { shown: new WeakSet(shown), touched, refused, stop };
}

/** The browser shows its own complaint only for the field that it has moved the cursor to. One that a script empties after saving is invalid too. */
function complaints(): Line[] {
  const field = document.activeElement;
  const refuses =
    field instanceof HTMLInputElement && marked?.refused.has(field) && field.matches(':user-invalid');
  return refuses ? [{ text: `${nameOf(field)}: ${field.validationMessage}`, kind: 'error' }] : [];
}

function isFresh(block: Element): boolean {
  const { shown, touched } = marked ?? {};
  return !shown?.has(block) || [block, ...block.children].some((each) => touched?.has(each));
}

function pageLines(marks: boolean): Line[] {
  const blocks = documents().flatMap(({ body }) => (body ? blocksIn(body, () => false) : []));
  const lines = blocks.map(([block, text, parts]) => ({
    text,
    parts: parts.length > 1 ? parts.map(textIn) : undefined,
    kind: kindOf(block),
    fresh: isFresh(block),
  }));
  if (!marks) return [...lines, ...complaints()];
  mark(blocks.map(([block]) => block));
  return lines;
}

/** A list gives a line for each item, so that a price stays with its product. Adverts are left out. */
function spotLines(root: Element, isList: boolean): Line[] {
  refuseSecret(root);
  const isAdvert = (element: Element): boolean =>
    lineage(element)
      .slice(0, lineage(element).indexOf(root))
      .some((each) => ADVERT.test(`${namesOf(each)} ${each.ariaLabel}`));
  if (!isList)
    return blocksIn(root, isAdvert).map(([block, text]) => ({
      text,
      fresh: isFresh(blockOf(block, document.body)),
    }));
  const groups = [...root.children].map((item) => blocksIn(item, isAdvert).map(([, text]) => text));
  return groups.flatMap((texts) =>
    texts.length && !texts.some((it) => ADVERT_LABEL.test(it)) ? { text: texts.join(' · ') } : [],
  );
}

export function readLines({ spot, list, mark: marks }: Args<'dom.lines'>): PageLines {
  const lines = spot ? spotLines(findSpot(spot), Boolean(list)) : pageLines(Boolean(marks));
  const [loaded] = performance.getEntriesByType('navigation');
  return {
    url: location.href,
    load: performance.timeOrigin,
    status: loaded instanceof PerformanceNavigationTiming ? loaded.responseStatus : 0,
    login: selectEverywhere('input[type=password]').some(isRendered),
    invalid:
      complaints().length > 0 ||
      selectEverywhere('[aria-invalid=true], :is(input, select, textarea).is-invalid').some(isRendered),
    busy: isLoading(),
    truncated: lines.length > MAX_LINES,
    lines: lines.slice(0, MAX_LINES),
  };
}
