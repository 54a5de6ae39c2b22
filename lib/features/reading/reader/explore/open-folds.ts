import { isHtml } from '../../../../page/tree.ts';
import { type Box, closestBox, type TextRun } from '../blocks/outline.ts';
import { REACT_MS, until } from './errand.ts';
import { guarded, isHarmless } from './press.ts';

const FORCED = {
  display: 'block',
  visibility: 'visible',
  opacity: '1',
  height: 'auto',
  'max-height': 'none',
};

const isShown = (panel: Element): boolean =>
  panel.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
  panel.getBoundingClientRect().height > 1;

/** Unfolds what holds the runs, from the outside in. Of several tabs, the one with most of the text stays open. */
export async function openFolds(runs: TextRun[]): Promise<void> {
  const chars = new Map<Box, number>();
  for (const { box, text } of runs)
    closestBox(box, (it) => it.opener && !chars.set(it, (chars.get(it) ?? 0) + text.length));
  const folds = [...chars].sort(([a, few], [b, many]) => a.depth - b.depth || few - many);
  for (const [{ element: panel, opener }] of folds) {
    if (!opener || isShown(panel)) continue;
    await guarded(panel.ownerDocument, async (guard) => {
      if (!isHarmless(opener)) return;
      guard.press(opener);
      await until(
        () => isShown(panel) || !panel.isConnected,
        (ms) => ms < REACT_MS,
      );
      await Promise.race([
        Promise.allSettled(panel.getAnimations().map((it) => it.finished)),
        until(
          () => false,
          (ms) => ms < REACT_MS && panel.getAnimations().length > 0,
        ),
      ]);
    });
    if (isShown(panel) || !isHtml(panel)) continue;
    // As the browser's own search does with what is hidden until found.
    panel.hidden = false;
    if (!isShown(panel))
      for (const [name, value] of Object.entries(FORCED)) panel.style.setProperty(name, value);
  }
}
