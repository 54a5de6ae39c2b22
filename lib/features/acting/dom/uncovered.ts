import { elementAt, hitPoint, isRendered, isVisible } from '../../../page/geometry.ts';
import { selectAll } from '../../../page/selectors.ts';
import { lineage, outerLineage } from '../../../page/tree.ts';
import { type Entry, outline } from './outline.ts';

const MIN_SHARE = 0.9;
const SAMPLES = 8;

/** A sheet over the whole viewport, such as the backdrop of a dialog. It may as well be the application itself. */
function sheet(): Element | undefined {
  const corners = [0.03, 0.97].map((share) => elementAt({ x: innerWidth * share, y: innerHeight * share }));
  return corners
    .flatMap((hit) => (hit ? lineage(hit) : []))
    .find((each) => {
      const { width, height } = each.getBoundingClientRect();
      const spans = width >= innerWidth * MIN_SHARE && height >= innerHeight * MIN_SHARE;
      return spans && /fixed|absolute/.test(getComputedStyle(each).position);
    });
}

/** The entries under the sheet. A dialog and its menus may lie anywhere in the tree, so each branch is tried. */
function under(cover: Element, entries: Entry[]): Set<Entry> {
  const around = new Set(outerLineage(cover));
  const branches = Map.groupBy(entries, ({ element }) => {
    const line = outerLineage(element);
    return line.includes(cover) ? undefined : (line.findLast((each) => !around.has(each)) ?? element);
  });
  branches.delete(undefined);
  const tried = [...branches.values()].map((branch) => {
    const samples = branch
      .filter(({ element }) => !around.has(element) && isVisible(element))
      .slice(0, SAMPLES);
    return { branch, shows: samples.length > 0, reached: samples.some(({ element }) => hitPoint(element)) };
  });
  const behind = tried.filter(({ reached }) => !reached);
  return new Set(behind.some(({ shows }) => shows) ? behind.flatMap(({ branch }) => branch) : []);
}

/** What a person can get at now, and whether a dialog keeps them from the rest. */
export function uncovered(): { entries: Entry[]; covered: boolean } {
  const modal = selectAll(document, 'dialog:modal').at(-1);
  if (modal) return { entries: outline(modal), covered: true };
  const entries = outline(document.body);
  const cover = sheet();
  const behind = cover ? under(cover, entries) : new Set();
  const isSetAside =
    entries.some(({ element }) => element.matches('[role$=dialog], [role=menu], [role=listbox]')) &&
    selectAll(document, 'body > :is([inert], [aria-hidden=true]):has(a, button, input)').some(isRendered);
  return { entries: entries.filter((entry) => !behind.has(entry)), covered: behind.size > 0 || isSetAside };
}
