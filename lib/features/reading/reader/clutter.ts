import { isDialog, isInOpenDialog, isWithin, type Region } from './regions.ts';
import { type Selection, wordsOf } from './selection.ts';
import { ASIDE_NAMES, NAVIGATION_NAMES, nameWords, ONWARD_HEADING } from './vocabulary.ts';

/** The height of the tallest bar along the window's edge. */
const BAR_HEIGHT = 160;

/** Drops what the page itself declares to be its frame. The more text a claim covers, the more it is doubted. */
export function dropLandmarks(selection: Selection): void {
  const { prose, chars, worth } = selection.amounts();
  selection.dropWhere((region) => {
    const { tag, role } = region.box;
    const share = worth(region) / worth(selection.page);
    const isLinks = prose(region) < 0.4 * chars(region);
    if (tag === 'nav' || /^(?:navigation|search|menu|menubar|toolbar)$/.test(role)) {
      return isLinks || share < 0.3;
    }
    if (tag === 'footer' || role === 'contentinfo') {
      return share < 0.9 && !isWithin(region, /^(?:article|blockquote|figure|li)$/);
    }
    if (tag === 'header' || role === 'banner') {
      // After the page's heading, a header with a heading of its own belongs to a card or a post.
      const isCard =
        selection.title >= 0 && region.start > selection.title && !!selection.blocks[region.start]?.heading;
      return (isLinks || share < 0.3) && !isCard && !isWithin(region, /^(?:main|article|section|li)$/);
    }
    if (tag === 'aside' || role === 'complementary') {
      // Documentation puts its notes and warnings in asides, between the paragraphs.
      const isNote =
        !isLinks && isWithin(region, /^(?:main|article|section)$/) && !!region.parent?.hasParagraphs;
      return share < 0.5 && !isNote;
    }
    return isDialog(region) && share < 0.5;
  });
}

/** Drops regions whose id or class says what they are. A word of the page's title is its subject instead. */
export function dropByName(selection: Selection): void {
  const { prose, chars, worth } = selection.amounts();
  const suspects = new Map<Region, string[]>();
  // A name that covers most of the page names its content: the cards of a listing may each be an "ad".
  const covered = new Map<string, { worth: number; end: number }>();
  for (const region of selection.regions) {
    if (!chars(region) || selection.hasTitle(region)) continue;
    const isLinks = prose(region) < 0.5 * chars(region);
    const words = nameWords(region.box.names).filter(
      (word) =>
        !selection.titleWords.has(word) && (ASIDE_NAMES.has(word) || (isLinks && NAVIGATION_NAMES.has(word))),
    );
    if (!words.length || worth(region) > 0.5 * worth(selection.page)) continue;
    suspects.set(region, words);
    for (const word of words) {
      const before = covered.get(word) ?? { worth: 0, end: 0 };
      if (region.start >= before.end)
        covered.set(word, { worth: before.worth + worth(region), end: region.end });
    }
  }
  const isClutter = (word: string): boolean => (covered.get(word)?.worth ?? 0) < 0.7 * worth(selection.page);
  selection.dropWhere(
    (region) =>
      !!suspects.get(region)?.some(isClutter) &&
      !isNamedByContent(selection, region) &&
      !isInOpenDialog(region),
  );
}

/** Code is coloured by classes, and the id of a section often repeats its heading. */
export function isNamedByContent(selection: Selection, { start, box }: Region): boolean {
  const first = selection.blocks[start];
  if (!first?.heading) return !!first?.code;
  const [id = ''] = box.names.split(' ');
  return !!id && wordsOf(id.replaceAll('_', ' ')).join() === wordsOf(selection.text(start)).join();
}

/** Drops what its place gives away: bars fixed to the window, and narrow columns of links beside the content. */
export function dropByLayout(selection: Selection): void {
  const { chars, controls, worth } = selection.amounts();
  const content = new Map<Region | undefined, Region>();
  for (const region of selection.regions) if (selection.hasTitle(region)) content.set(region.parent, region);
  selection.dropWhere((region) => {
    const { rect, fixed } = region.box;
    if (!rect || worth(region) > 0.3 * worth(selection.page)) return false;
    if (fixed && rect.height < BAR_HEIGHT && !/^(?:alert|status)$/.test(region.box.role)) return true;
    const wide = content.get(region.parent)?.box.rect;
    if (!wide || rect.width > 0.5 * wide.width || region.end - region.start < 5) return false;
    const isBeside = rect.left >= wide.left + wide.width - 1 || rect.left + rect.width <= wide.left + 1;
    return isBeside && controls(region) > 0.6 * chars(region);
  });
}

/** Drops regions by what they hold: suggestions, cookie notices, and forms and lists of links amid prose. */
export function dropByContent(selection: Selection): void {
  const { prose, chars, controls } = selection.amounts();
  const { page } = selection;
  const isProsePage = prose(page) > 0.6 * chars(page);
  selection.dropWhere((region) => {
    const share = chars(region) / chars(page);
    const lines = region.end - region.start;
    if (!share) return false;
    // Suggestions may outweigh a short description, but "Latest posts" of that size are a listing.
    if (share > 0.5) {
      const isBelowTitle = selection.title >= 0 && region.start > selection.title;
      if (share > 0.8 || !isBelowTitle || !/^(?:related|similar|you m)/i.test(selection.text(region.start)))
        return false;
    }
    const first = selection.blocks[region.start];
    if (lines > 2 && first && first.chars < 60 && ONWARD_HEADING.test(selection.text(region.start)))
      return true;
    if (region.box.fixed && selection.asksConsent(region)) return true;
    if (!isProsePage || share > 0.15 || first?.row) return false;
    const isLinkList = lines >= 4 && controls(region) > 0.75 * chars(region) && chars(region) < 40 * lines;
    return isLinkList || region.box.tag === 'form';
  });
}
