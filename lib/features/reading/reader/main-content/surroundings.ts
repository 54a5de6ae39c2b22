// What stands around the content, known by its place or its heading.
import { type Selection, SMALL_PAGE_CHARS } from './selection.ts';
import { KIND } from './vocabulary.ts';

const ONWARD_HEADING =
  /^(?:(?:related|similar|recommended|recent|latest|popular|more|other|trending) (?:posts|articles|stories|news|products|items|content|topics|threads|reading|for you)|most (?:read|popular)|you (?:may|might) (?:also|like|be interested)|more (?:from|like this)|(?:customers|people) (?:also|who)|frequently bought|recently viewed|(?:read|up) next|keep reading|leave a (?:reply|comment)|about the author|share this|(?:subscribe to|sign up for|join) (?:our|the) newsletter)/i;

/** Drops narrow columns of links beside the one with the heading. */
export function dropSideColumns(selection: Selection): void {
  const { links, share } = selection.amounts();
  const columns = new Map(
    selection.regions.filter((it) => selection.hasTitle(it)).map((it) => [it.parent, it.box.rect]),
  );
  selection.dropWhere((region) => {
    const [{ rect }, wide] = [region.box, columns.get(region.parent)];
    if (!rect || !wide || rect.width > 0.5 * wide.width || region.end - region.start < 5) return false;
    const isBeside = rect.left >= wide.right - 1 || rect.right <= wide.left + 1;
    return isBeside && links(region) > 0.6 && share(region) < 0.3;
  });
}

/** Drops the sections whose headings lead to other pages. */
export function dropSuggestions(selection: Selection): void {
  const { page, title, texts } = selection;
  const { chars } = selection.amounts();
  selection.dropWhere((region) => {
    const heading = texts[region.start] ?? '';
    if (region.end - region.start < 3 || heading.length >= 60 || !ONWARD_HEADING.test(heading)) return false;
    // Suggestions may outweigh a short description, but "Latest posts" of that size are a listing.
    const isSuggestion = title >= 0 && region.start > title && /^(?:related|similar|you m)/i.test(heading);
    return chars(region) <= (isSuggestion ? 0.8 : 0.5) * chars(page);
  });
}

/** Drops what lies outside the main landmark. */
export function dropSurroundings(selection: Selection): void {
  const { regions, page, title } = selection;
  const { chars, share } = selection.amounts();
  const mains = regions.filter(({ kinds }) => kinds & KIND.main);
  const [main] = mains;
  if (!main || chars(page) < SMALL_PAGE_CHARS || !(selection.hasTitle(main) || share(main) > 0.3)) return;
  selection.trim({ start: 0, end: title < 0 ? main.start : Math.min(main.start, title) });
  selection.trim({ start: Math.max(...mains.map(({ end }) => end)), end: page.end });
}
