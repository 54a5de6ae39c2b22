import { SidelongError } from '../../../base/failure.ts';
import { isElement } from '../../../page/tree.ts';
import type { Passage } from '../content/content.ts';
import { plainText } from '../content/plain-text.ts';
import type { ShadowOpener } from './blocks/elements.ts';
import { type Block, closestBox, sum } from './blocks/outline.ts';
import { lastExplored, REACT_MS, until } from './explore/errand.ts';
import { type Found, findLines } from './find-passage.ts';
import { chooseBlocks, withUnread } from './read-frame.ts';
import type { Reading } from './walk/reading.ts';

const NAME = 'sidelong-passage';
const MARKED = '{ background-color: #ffe58a; color: #000 }';

/** Takes the last highlight away again. */
let clear: (() => void) | undefined;

function highlight(ranges: Range[]): void {
  clear?.();
  const cleared = new AbortController();
  clear = () => cleared.abort();
  // Highlights and style sheets belong to one window each, and a passage may lie in a frame.
  for (const [owner, own] of Map.groupBy(ranges, (range) => range.startContainer.ownerDocument)) {
    const view = owner?.defaultView;
    if (!view) continue;
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(`::highlight(${NAME}) ${MARKED} ::target-text ${MARKED}`);
    const roots = [...new Set(own.map((range) => range.startContainer.getRootNode()))].filter(takesStyles);
    for (const root of roots) root.adoptedStyleSheets.push(sheet);
    view.CSS.highlights?.set(NAME, new view.Highlight(...own));
    view.addEventListener('pointerdown', clear, { signal: cleared.signal });
    cleared.signal.addEventListener('abort', () => {
      view.CSS.highlights?.delete(NAME);
      for (const root of roots)
        root.adoptedStyleSheets = root.adoptedStyleSheets.filter((it) => it !== sheet);
    });
  }
}

function takesStyles(root: Node): root is Document | ShadowRoot {
  return 'adoptedStyleSheets' in root;
}

function scrollTo(range: Range): void {
  const node = range.startContainer;
  const root = node.getRootNode();
  const element = isElement(node)
    ? node
    : (node.parentElement ?? (root instanceof ShadowRoot ? root.host : null));
  // As the browser's own search does.
  for (let outer = element; outer; outer = outer.parentElement) {
    if (outer.localName === 'details') outer.setAttribute('open', '');
    if (outer.getAttribute('hidden') === 'until-found') outer.removeAttribute('hidden');
  }
  element?.scrollIntoView({ block: 'center', behavior: 'instant' });
  // An element taller than the window is now centred, but the passage may be anywhere in it.
  const view = node.ownerDocument?.defaultView;
  const scrollers: (Element | Window)[] = [];
  for (let outer = element; outer; outer = outer.parentElement) scrollers.push(outer);
  for (const scroller of view ? [...scrollers, view] : []) {
    const offCentre = range.getBoundingClientRect().top - (view?.innerHeight ?? 0) / 2;
    if (Math.abs(offCentre) < (view?.innerHeight ?? 0) / 3) break;
    scroller.scrollBy({ top: offCentre, behavior: 'instant' });
  }
}

async function seek(videos: HTMLVideoElement[], passage: Passage, seconds: number): Promise<boolean> {
  const { videoSaying } = await import('./captions.ts');
  const video = videos.length > 1 ? await videoSaying(videos, passage) : videos[0];
  if (!video) return false;
  video.currentTime = seconds;
  video.scrollIntoView({ block: 'center', behavior: 'instant' });
  return true;
}

/** A passage of which less than half is left is gone, unless only part of it can be drawn at once. */
function find({ markdown }: Passage, blocks: Block[], preferred: Block[], least = 0.5): Found[] {
  // Each part of a table repeats its header, which stands far from most of them.
  const text = plainText(markdown.replace(/^\|.*\n[|-]+\n/, ''));
  const attempts = [
    text.split('\n'),
    // A Markdown file shows its marks and addresses.
    markdown.split('\n'),
    // A paragraph that was edited still has most of its sentences.
    text.split(/\n|\t|(?<=[.!?。])\s/),
  ];
  for (const lines of attempts) {
    const found = findLines(lines, blocks, new Set(preferred), least);
    if (found.length) return found;
  }
  return [];
}

const lengthOf = (found: Found[]): number => sum(found, ({ run }) => run.text.length);

/** Reads the page afresh and looks for the passage's words, so it survives a reload. */
export async function reveal(passage: Passage, openShadow?: ShadowOpener): Promise<boolean> {
  if (location.host === 'docs.google.com' && (await import('./exports.ts')).exportUrl(location))
    throw new SidelongError(
      'passage_drawn',
      'This document is drawn as a picture, so its passages cannot be highlighted.',
    );
  const reading: Reading = { scope: 'main', openShadow };
  const main = await chooseBlocks(reading);
  if (passage.seconds !== undefined) return seek(main.outline.videos, passage, passage.seconds);
  const drawnNow = async (least?: number): Promise<Found[]> =>
    find(passage, (await chooseBlocks({ ...reading, scope: 'all' })).blocks, [], least);

  let found = find(passage, main.outline.blocks, main.blocks);
  if (!found.length) found = await drawnNow();

  /** Has the page draw the passage, if these blocks of a reading hold more of it than was found. */
  async function draw(blocks: Block[]): Promise<boolean> {
    const whole = find(passage, blocks, []);
    const show = whole.find(({ run }) => run.show)?.run.show;
    const before = lengthOf(found);
    if (!show || lengthOf(whole) <= before) return false;
    await show();
    async function isDrawn(): Promise<boolean> {
      found = await drawnNow(0);
      return lengthOf(found) > before;
    }
    return until(isDrawn, (ms) => ms < REACT_MS);
  }
  // A closed section may show only the label that its passage starts with.
  const isLabel = ({ run }: Found): boolean =>
    !!run.box?.element.closest('[aria-expanded=false], [role=tab]');
  if (!(await draw(lastExplored.blocks)) && found.every(isLabel))
    await draw((await withUnread(main, reading)).blocks);
  if (found.some(({ run }) => closestBox(run.box, ({ opener }) => opener))) {
    await (await import('./explore/open-folds.ts')).openFolds(found.map(({ run }) => run));
    found = await drawnNow();
  }
  const ranges = found.map(({ range }) => range());
  if (!ranges[0]) return false;
  highlight(ranges);
  scrollTo(ranges[0]);
  return true;
}
