// Sections, tabs and "show more" whose text is not in the page until they are clicked.

import { isTag, treeOf } from '../../../../page/tree.ts';
import type { Gap } from '../../content/content.ts';
import { emptyBlock } from '../blocks/block-writer.ts';
import { textOf } from '../blocks/markdown.ts';
import { type Block, type Box, closestBox, type Outline } from '../blocks/outline.ts';
import { findUnread, LOAD_MORE, SHOW_MORE } from '../blocks/unread.ts';
import { ACTION_LABEL } from '../main-content/repeats.ts';
import { FOLD_NAME, guardsSecret, labelOf, popsUp } from '../walk/folds.ts';
import { busySignsIn, type Errand, FETCH_MS, LOADING, type Part, REACT_MS, until } from './errand.ts';
import { detached } from './lists.ts';
import { type Guard, guarded, isHarmless, leadsAway } from './press.ts';

const MAX_CLICKS = 60;
/** After this many controls that showed nothing, the rest are left alone. */
const MAX_DUDS = 3;
/** Opening a message or a task may mark it as read. */
const ITEMS =
  '[role=grid], [role=treegrid], [role=tree], [role=toolbar], [class*=unread i], [class*=inbox i], [class*=notif i]';
/** What the user may have typed, or is playing. Closing the panel around it could throw it away. */
const WORK = 'input:not([type=hidden]), textarea, select, [contenteditable], video, audio, iframe';
const SHOW_LESS =
  /\b(?:less|fewer|collapse|hide|weniger|moins|menos|meno|minder)\b|свернуть|收起|閉じる|접기/i;

type Kind = 'tab' | 'section' | 'more';

const isOpen = (control: Element): boolean =>
  control.ariaSelected === 'true' ||
  control.ariaExpanded === 'true' ||
  control.matches('details[open] > summary');

function panelOf(control: Element): Element | undefined {
  const [id = ''] = control.getAttribute('aria-controls')?.split(' ') ?? [];
  const named = treeOf(control).getElementById(id);
  if (named || control.role !== 'tab') return named ?? undefined;
  for (
    let around = control.parentElement, levels = 0;
    around && levels < 6;
    around = around.parentElement, levels++
  ) {
    const shown = [...around.querySelectorAll('[role=tabpanel]')].find(
      (it) => it.checkVisibility() && !it.contains(control),
    );
    if (shown) return shown;
  }
  return undefined;
}

/** The controls that open and close along with this one. */
function peersOf(control: Element): Element[] {
  const query = control.role === 'tab' ? '[role=tab]' : '[aria-expanded]';
  let around = control.parentElement;
  for (
    let levels = 0;
    around?.parentElement && levels < 3 && around.querySelectorAll(query).length < 2;
    levels++
  )
    around = around.parentElement;
  return [...(around?.querySelectorAll(query) ?? [])];
}

/** The nearest element around the control that holds other text too. */
function itemOf(control: Element): Element {
  let item = control;
  while (item.parentElement && item.textContent.trim().length <= control.textContent.trim().length)
    item = item.parentElement;
  return item;
}

/** What the control is by its own word, if it shows more of this page. Menus and actions do not. */
function kindOf(control: Element): Kind | undefined {
  const label = labelOf(control);
  if (
    popsUp(control) ||
    leadsAway(control) ||
    guardsSecret(control) ||
    control.matches(':disabled, [aria-disabled=true]')
  )
    return undefined;
  if (control.role === 'tab') return 'tab';
  if (LOAD_MORE.test(label)) return 'more';
  if (SHOW_MORE.test(label)) {
    // Text that is only clipped has been read already, and a plain "More" is a menu.
    const isClipped = [...itemOf(control).querySelectorAll('*')].some(
      (it) =>
        it.clientHeight &&
        it.scrollHeight > it.clientHeight + 4 &&
        getComputedStyle(it).overflowY !== 'visible',
    );
    return isClipped || /^more(?: \w+)?$/i.test(label) ? undefined : 'more';
  }
  return control.textContent.trim().length > 1 && !ACTION_LABEL.test(label) ? 'section' : undefined;
}

function isSafe(control: Element, kind: Kind, labels: string[]): boolean {
  const label = labelOf(control);
  if (!isHarmless(control) || control.closest(ITEMS) || LOAD_MORE.test(label)) return false;
  // "Read more" under each of several teasers leads to their own pages.
  if (kind === 'more')
    return (
      !!control.ariaExpanded ||
      /^\W*(?:show|see|expand|more)\b/i.test(label) ||
      labels.filter((it) => it === label).length < 3
    );
  if (isTag(control, 'summary')) return true;
  const open = peersOf(control).filter(isOpen);
  if (open.some((peer) => (panelOf(peer) ?? itemOf(peer)).querySelector(WORK))) return false;
  // Tabs with no panel switch a mode or a setting, and with none selected there is no way back.
  if (kind === 'tab') return open.some(panelOf);
  const names = `${control.getAttribute('class')} ${control.parentElement?.getAttribute('class')}`;
  return (
    control.matches('[aria-controls], :is(h2, h3, h4, h5, h6, dt, [role=heading]) *') ||
    FOLD_NAME.test(names) ||
    /[?？]\W*$/.test(label) ||
    control.clientWidth > 0.8 * itemOf(control).clientWidth
  );
}

/** Presses the control, and waits until the text around it has changed and nothing there is still loading. */
export async function pressAndWait(guard: Guard, control: Element): Promise<boolean> {
  const { body } = control.ownerDocument;
  const root = control.getRootNode();
  const around = itemOf(control);
  const state = (): string =>
    `${(root === control.ownerDocument ? body : root).textContent?.length} ${around.textContent.length} ${panelOf(control)?.textContent.slice(0, 200)} ${panelOf(control)?.checkVisibility()}`;
  const [before, wasOpen] = [state(), isOpen(control)];
  guard.press(control);
  const isLoading = (): boolean => {
    const panel = panelOf(control);
    if (!panel) return busySignsIn(around).length > 0;
    return (
      isOpen(control) &&
      (!panel.textContent.trim() || LOADING.test(panel.textContent.trim()) || busySignsIn(panel).length > 0)
    );
  };
  const hasReacted = (): boolean => state() !== before || (wasOpen && !isOpen(control));
  return until(
    () => hasReacted() && !isLoading(),
    (ms) => !guard.triedToLeave && ms < (isOpen(control) !== wasOpen || isLoading() ? FETCH_MS : REACT_MS),
  );
}

/** Closes a dialog that a click has opened against its word. */
function closeDialogs(page: Document, known: Element[]): void {
  for (const dialog of openDialogs(page).filter((it) => !known.includes(it))) {
    dialog.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', bubbles: true }));
    if (isTag(dialog, 'dialog')) dialog.close();
  }
}

const openDialogs = (page: Document): Element[] =>
  [...page.querySelectorAll('dialog, [role$=dialog]')].filter((it) => it.checkVisibility());

/** The element's text, once some blocks are new. What slides open is hidden at first. */
async function drawnIn(element: Element, known: string[], errand: Errand): Promise<Outline | undefined> {
  let outline: Outline | undefined;
  async function hasNew(): Promise<boolean> {
    for (const it of element.ownerDocument.getAnimations()) {
      const target = it.effect instanceof KeyframeEffect && it.effect.target;
      const isOwn = target && (element.contains(target) || target.contains(element));
      if (isOwn && it.effect?.getComputedTiming().endTime !== Number.POSITIVE_INFINITY) it.finish();
    }
    outline = await errand.look(element);
    return outline.blocks.some(({ runs }) => !known.includes(textOf(runs)));
  }
  await until(hasNew, (ms) => ms < REACT_MS);
  return outline;
}

/** The labels of what is closed in turn, inside what a control has shown. */
function closedWithin(outline: Outline, fresh: Block[], control: Element): string[] {
  return findUnread(outline, fresh)
    .closed.filter((box) => box.element !== control && kindOf(box.element))
    .filter((box) => fresh.some((block) => closestBox(block.runs[0]?.box, (it) => it === box)))
    .map(({ element }) => labelOf(element));
}

/** Opens one control, reads what it shows, and closes it again if it can be closed. */
async function peek(
  box: Box,
  kind: Kind,
  guard: Guard,
  errand: Errand,
): Promise<(Part & { closed: string[] }) | undefined> {
  const control = box.element;
  const label = labelOf(control);
  const item = itemOf(control);
  // The rest of a text may come as paragraphs after its first.
  const around = (item.matches('p') && item.parentElement) || item;
  const known = kind === 'tab' ? [] : (await errand.look(around)).blocks.map(({ runs }) => textOf(runs));
  const dialogs = openDialogs(control.ownerDocument);
  const hasOpened = await pressAndWait(guard, control);
  const panel = kind === 'more' ? undefined : panelOf(control);
  const outline =
    hasOpened && around.isConnected ? await drawnIn(panel ?? around, panel ? [] : known, errand) : undefined;
  const drawn = outline?.blocks ?? [];
  const fresh = panel ? drawn : drawn.filter(({ runs }) => !known.includes(textOf(runs)));
  const closed = outline ? closedWithin(outline, fresh, control) : [];
  closeDialogs(control.ownerDocument, dialogs);
  if (kind !== 'tab') {
    const less = [control, ...around.querySelectorAll('button, a, [role=button]')].find(
      (it) => it.isConnected && kind === 'more' && SHOW_LESS.test(labelOf(it)) && labelOf(it).length < 30,
    );
    const closer = control.isConnected && isOpen(control) ? control : less;
    if (closer && isHarmless(closer)) await pressAndWait(guard, closer);
  }

  if (!fresh.length) return undefined;
  const show = async (): Promise<void> => {
    if (!isOpen(control) && control.isConnected)
      await guarded(control.ownerDocument, (again) => pressAndWait(again, control));
  };
  const name: Block[] =
    kind === 'tab' ? [{ ...emptyBlock(box), runs: [{ text: `${label.slice(0, 80)}:`, node: control }] }] : [];
  const kept = (kind === 'more' ? drawn : fresh).filter(
    ({ runs }) => !(SHOW_LESS.test(textOf(runs)) && textOf(runs).length < 20),
  );
  const fold = { ...box, opener: control as HTMLElement };
  const blocks = [...name, ...kept].map((block) => detached(block, name.includes(block) ? box : fold, show));
  return { place: kind === 'more' ? around : control, blocks, replaces: kind === 'more', closed };
}

function foldedGap(labels: string[]): Gap {
  const distinct = [...new Set(labels)];
  const list = distinct
    .slice(0, 3)
    .map((label) => `“${label.slice(0, 40)}”`)
    .join(', ');
  const more = distinct.length > 3 ? ` and ${distinct.length - 3} more` : '';
  return { code: 'folded', message: `What is behind ${list}${more} was not read. Open it and ask again.` };
}

/** Reads what the closed controls would show, where a click is safe, and names the others. */
export async function unfold(closed: Box[], inList: (box: Box) => boolean, errand: Errand): Promise<Part[]> {
  const labels = closed.map(({ element }) => labelOf(element));
  const folds = closed.flatMap((box, index) => {
    const kind = kindOf(box.element);
    return kind
      ? {
          box,
          kind,
          label: labels[index] ?? '',
          // A tab's text follows that of the open one.
          shown: kind === 'tab' ? peersOf(box.element).filter(isOpen).map(panelOf)[0] : undefined,
          isSafe: !inList(box) && isSafe(box.element, kind, labels),
        }
      : [];
  });
  const parts: Part[] = [];
  const unread: string[] = [];
  let duds = 0;
  for (const [index, { box, kind, label, shown, isSafe }] of folds.entries()) {
    const control = box.element;
    errand.onProgress(index / folds.length);
    const mayClick =
      isSafe && control.isConnected && index < MAX_CLICKS && duds < MAX_DUDS && !errand.isOver();
    const wasOpen = mayClick && kind !== 'more' ? peersOf(control).filter(isOpen) : [];
    const part =
      mayClick &&
      (await guarded(control.ownerDocument, async (guard) => {
        try {
          return await peek(box, kind, guard, errand);
        } finally {
          for (const peer of wasOpen) if (!isOpen(peer)) await pressAndWait(guard, peer);
        }
      }));
    if (mayClick && !part) duds++;
    if (part) parts.push({ ...part, place: shown ?? part.place });
    // A "Show more" that is still there has only loaded the next few.
    const goesOn = part && kind === 'more' && part.blocks.some(({ runs }) => textOf(runs).trim() === label);
    if (!part || goesOn) unread.push(label);
    if (part) unread.push(...part.closed);
  }
  if (unread.length) errand.gaps.push(foldedGap(unread));
  return parts;
}
