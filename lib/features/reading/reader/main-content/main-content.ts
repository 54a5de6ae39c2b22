import type { Shape } from '../../content/content.ts';
import type { GapCode } from '../blocks/gaps.ts';
import type { Block, Outline } from '../blocks/outline.ts';
import { dropByName, dropLandmarks } from './clutter.ts';
import { Selection } from './selection.ts';
import { PRICE, SITE_FRAME } from './vocabulary.ts';

/** So few have nothing more to take away. */
const FEW_LINES = 6;

export interface MainContent {
  blocks: Block[];
  gaps: GapCode[];
  /** Whether more was left out than links, buttons and the site's own frame. */
  narrowed: boolean;
  shape?: Shape;
}

export type Choice = MainContent & { outline: Outline };

/** Drops what the page itself marks as clutter. */
export function applyRules(outline: Outline, title: string): Selection {
  const selection = new Selection(outline, title);
  dropLandmarks(selection);
  dropByName(selection);
  return selection;
}

/** Starts from the whole page, and takes away what is marked as clutter, and then what looks like it. */
export async function mainContent(outline: Outline): Promise<MainContent> {
  const selection = applyRules(outline, document.title);
  const { blocks, texts, homes, dropped } = selection;
  const isPlain =
    selection.amounts().lines(selection.page) <= FEW_LINES && !texts.some((text) => PRICE.test(text));
  const found = isPlain ? { gaps: [] } : (await import('./narrow.ts')).narrow(selection);
  const narrowed = blocks.some(
    ({ chars, controlChars }, index) =>
      dropped[index] && controlChars < chars / 2 && !((homes[index]?.within ?? 0) & SITE_FRAME),
  );
  return { blocks: blocks.filter((_, index) => !dropped[index]), ...found, narrowed };
}
