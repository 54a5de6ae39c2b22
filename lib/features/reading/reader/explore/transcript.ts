// A video's transcript that the page draws only after a click.
import { withShadowRoots } from '../../../../page/tree.ts';
import type { Gap } from '../../content/content.ts';
import { type Cue, shownCues } from '../blocks/cues.ts';
import { textOf } from '../blocks/markdown.ts';
import { type Block, closestBox, commonBox, type Outline, sum } from '../blocks/outline.ts';
import { findUnread } from '../blocks/unread.ts';
import { labelOf } from '../walk/folds.ts';
import type { Reading } from '../walk/reading.ts';
import { type Errand, LOADING, until } from './errand.ts';
import { readLists, runErrand, withParts } from './explore.ts';
import { detached } from './lists.ts';
import { guarded, isHarmless } from './press.ts';
import { rememberScrolling } from './track.ts';

interface Transcript {
  cues: Cue[];
  /** Its text, if it has no times. */
  untimed: Block[];
}

const UNOPENED: Gap = {
  code: 'transcript_unopened',
  message: 'The video has a transcript, which did not open. Open it and ask again.',
};
const WAIT_MS = 6000;
const BUTTONS = 'button, [role=button], [role=tab], summary, a[href^="#"]';
/** YouTube's button, in any language. It lies in the video's description, which starts folded. */
const YOUTUBE = 'ytd-video-description-transcript-section-renderer button';
/** Only to show one: "Generate transcript" or "Order transcript" may cost money. */
const OPENS =
  /^\W*(?:(?:show|open|view|read|see|toggle|afficher la|mostrar|mostra|ver) )?(?:(?:the|full|video|interactive) )*(?:trans[ck]ri(?:pt|ption|pción|ção)|trascrizione|文字起こし|文字稿)(?: anzeigen|を表示)?\W*$/iu;
const CLOSES = /\b(?:close|hide|schließen|fermer|cerrar|fechar|chiudi)\b|閉じる|关闭|^[×✕]$/i;

export function transcriptButton(): Element | undefined {
  const buttons = withShadowRoots(document)
    .flatMap((root) => [...root.querySelectorAll(BUTTONS)])
    .filter(
      (it) =>
        it.matches(YOUTUBE) ||
        (it.checkVisibility() && [labelOf(it), it.ariaLabel].some((label) => OPENS.test(label ?? ''))),
    );
  return buttons.find((it) => isHarmless(it) && it.ariaExpanded !== 'true' && it.ariaSelected !== 'true');
}

/** The panel's own button to close it, or else the tab that was open, or the same button again. */
function closerOf(button: Element, panel: Element, selected?: Element | null): Element | undefined {
  if (selected) return selected;
  for (
    let around: Element | null = panel;
    around && !around.contains(button);
    around = around.parentElement
  ) {
    const closer = [...around.querySelectorAll(BUTTONS)].find(
      (it) =>
        it.checkVisibility() &&
        (it.closest('#visibility-button') ||
          (labelOf(it).length < 30 && CLOSES.test(it.ariaLabel ?? labelOf(it)))),
    );
    if (closer) return closer;
  }
  return button;
}

const blocksOf = (cues: Cue[]): Block[] => cues.flatMap(({ blocks }) => blocks ?? []);

/** All the cues of a transcript that may draw only those in view. */
async function allCues(outline: Outline, drawn: Cue[], errand: Errand): Promise<Cue[]> {
  const own = blocksOf(drawn);
  const panel = own.map(({ box }) => box).reduce(commonBox);
  const pane = closestBox(panel, ({ scrolls }) => scrolls);
  const suspects = findUnread(outline, own).lists.filter(
    (box) => closestBox(panel, (it) => it === box) && box.depth >= (pane ?? panel).depth,
  );
  const parts = await readLists(suspects, outline, own, errand);
  return parts.length ? shownCues(withParts(outline, own, parts), 2) : drawn;
}

async function open(button: Element, errand: Errand): Promise<Transcript> {
  const look = (): Promise<Outline> => errand.look(document.documentElement);
  let outline = await look();
  const known = new Set(outline.blocks.map(({ runs }) => textOf(runs)));
  const nodes = new Set(outline.blocks.map(({ runs }) => runs[0]?.node));
  const selected = button.closest('[role=tablist]')?.querySelector('[aria-selected=true]');
  const restore = rememberScrolling(button);
  return guarded(document, async (guard) => {
    guard.press(button);
    let fresh: Block[] = [];
    let steady = { chars: 0, since: 0 };
    async function hasArrived(): Promise<boolean> {
      outline = await look();
      fresh = outline.blocks.filter(
        ({ runs }) => !(nodes.has(runs[0]?.node) && known.has(textOf(runs))) && !LOADING.test(textOf(runs)),
      );
      const chars = sum(fresh, (block) => block.chars);
      if (Math.abs(chars - steady.chars) > 10) steady = { chars, since: performance.now() };
      return (
        performance.now() - steady.since >
          (shownCues(fresh, 2).length ? 150 : chars > 200 ? 1000 : WAIT_MS) && chars > 0
      );
    }
    await until(hasArrived, (ms) => ms < WAIT_MS && !errand.isOver() && !guard.triedToLeave);
    const drawn = shownCues(fresh, 2);
    const shown = drawn.length ? blocksOf(drawn) : fresh.filter(({ runs }) => !known.has(textOf(runs)));
    const panel = shown.length ? shown.map(({ box }) => box).reduce(commonBox) : undefined;
    try {
      if (drawn.length) return { cues: await allCues(outline, drawn, errand), untimed: [] };
      const show = (): Promise<void> => guarded(document, async (again) => again.press(button));
      const isText = panel && sum(shown, ({ chars, controlChars }) => chars - controlChars) > 100;
      if (!isText) errand.gaps.push(UNOPENED);
      return { cues: [], untimed: isText ? shown.map((block) => detached(block, panel, show)) : [] };
    } finally {
      const closer = panel && closerOf(button, panel.element, selected);
      if (closer && isHarmless(closer)) guard.press(closer);
      restore();
    }
  });
}

/** The transcript that the page shows, or else the one behind its button, which is closed again afterwards. */
export function readTranscript(
  outline: Outline,
  reading: Reading,
): Promise<{ value: Transcript; gaps: Gap[] }> {
  return runErrand(reading, async (errand) => {
    const drawn = shownCues(outline.blocks);
    if (drawn.length) return { cues: await allCues(outline, drawn, errand), untimed: [] };
    const button = matchMedia('(scripting: none)').matches ? undefined : transcriptButton();
    return button && !errand.isOver() ? open(button, errand) : { cues: [], untimed: [] };
  });
}
