import { isElement } from '../../../page/tree.ts';
import type { Passage } from '../content/content.ts';
import { plainText } from '../content/plain-text.ts';
import type { ShadowOpener } from './elements.ts';
import { findLines } from './find-passage.ts';
import { chooseBlocks } from './read-frame.ts';

const NAME = 'sidelong-passage';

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
    sheet.replaceSync(`::highlight(${NAME}) { background-color: #ffe58a; color: #000 }`);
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

/** Reads the page afresh and looks for the passage's words, so it needs nothing from an earlier reading. */
export async function reveal(passage: Passage, openShadow?: ShadowOpener): Promise<boolean> {
  const { outline, blocks } = chooseBlocks({ scope: 'main' }, openShadow);
  if (passage.seconds !== undefined) return seek(outline.videos, passage, passage.seconds);
  const text = plainText(passage.markdown);
  const attempts = [
    text.split('\n'),
    // A Markdown file shows its marks and addresses.
    passage.markdown.split('\n'),
    // A paragraph that was edited still has most of its sentences.
    text.split(/\n|\t|(?<=[.!?。])\s/),
  ];
  const preferred = new Set(blocks);
  for (const lines of attempts) {
    const ranges = findLines(lines, outline.blocks, preferred);
    if (!ranges[0]) continue;
    highlight(ranges);
    scrollTo(ranges[0]);
    return true;
  }
  return false;
}
