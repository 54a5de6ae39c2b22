// What a page itself says is no part of its content. The more text a claim covers, the more it is doubted.
import type { Region } from './regions.ts';
import { type Selection, wordsOf } from './selection.ts';
import { KIND } from './vocabulary.ts';

/** The height of the tallest bar along the window's edge. */
const BAR_HEIGHT = 160;
/** The lines of a menu are shorter than this, on average. */
const LABEL_CHARS = 70;
const CLUTTER_NAMES = [KIND.menu, KIND.margin, KIND.popup, KIND.plea, KIND.advert, KIND.related];
const ANY_CLUTTER_NAME = CLUTTER_NAMES.reduce((all, kind) => all | kind);

export function dropLandmarks(selection: Selection): void {
  const { prose, chars, share } = selection.amounts();
  const { blocks, title } = selection;
  selection.dropWhere((region) => {
    const { kinds, parent, start, box } = region;
    if (!kinds) return false;
    const around = parent?.within ?? 0;
    const isLinks = prose(region) < 0.4 * chars(region);
    const isSlight = share(region) < 0.3;
    if (kinds & KIND.nav) return isLinks || isSlight;
    if (kinds & KIND.footer) return share(region) < 0.9 && !(around & KIND.section);
    if (kinds & KIND.header) {
      // After the page's heading, a header with a heading of its own belongs to a card or a post.
      const isCard = title >= 0 && start > title && blocks[start]?.heading;
      return (isLinks || isSlight) && !isCard && !(around & (KIND.main | KIND.section));
    }
    if (kinds & KIND.aside) {
      // Documentation puts its notes and warnings in asides, between the paragraphs.
      const isNote =
        !isLinks &&
        around & (KIND.main | KIND.section) &&
        box.element.parentElement?.querySelector(':scope > p');
      return share(region) < 0.5 && !isNote;
    }
    if (kinds & KIND.dialog) return share(region) < 0.5;
    const isBar = (box.rect?.height ?? BAR_HEIGHT) < BAR_HEIGHT && !(kinds & KIND.urgent);
    return kinds & KIND.fixed && isSlight && (isBar || selection.asksConsent(region));
  });
}

/** Code is coloured by classes, and the id of a section often repeats its heading. */
export function isNamedByContent({ blocks, texts }: Selection, { start, box }: Region): boolean {
  if (!blocks[start]?.heading) return !!blocks[start]?.code;
  const [id = ''] = box.names.split(' ');
  return !!id && wordsOf(id).join() === wordsOf(texts[start] ?? '').join();
}

export function dropByName(selection: Selection): void {
  const { prose, chars, lines, share } = selection.amounts();
  const suspects = new Map<Region, number>();
  // A name that covers most of the page names its content: the cards of a listing may each be an "ad".
  const covered = CLUTTER_NAMES.map((kind) => ({ kind, share: 0, end: 0 }));
  selection.regions.forEach((region) => {
    let kinds = region.kinds & ANY_CLUTTER_NAME;
    if (!kinds || selection.hasTitle(region) || share(region) > 0.5) return;
    // The name of a way to get around counts only where the text is mostly links and labels.
    if (prose(region) >= 0.5 * chars(region) || chars(region) > LABEL_CHARS * lines(region))
      kinds &= ~KIND.menu;
    suspects.set(region, kinds);
    for (const cover of covered) {
      if (!(kinds & cover.kind) || region.start < cover.end) continue;
      cover.share += share(region);
      cover.end = region.end;
    }
  });
  const believed = covered.reduce((all, cover) => (cover.share < 0.7 ? all | cover.kind : all), 0);
  selection.dropWhere(
    (region) => (suspects.get(region) ?? 0) & believed && !isNamedByContent(selection, region),
  );
}
