import type { Gap, Passage } from '../content/content.ts';
import { gap } from './blocks/gaps.ts';
import { type Block, charsIn, NEXT_TO_NOTHING } from './blocks/outline.ts';
import { findUnread } from './blocks/unread.ts';
import type { ForeignFrame, FrameReading, Parts } from './frames.ts';
import { type Choice, mainContent } from './main-content/main-content.ts';
import { toPassages } from './passages.ts';
import { lookAtElement, type Reading } from './walk/reading.ts';
import { windowPath } from './window-path.ts';

async function choose({ scope, openShadow }: Reading, markup?: boolean): Promise<Choice> {
  const outline = await lookAtElement(document.documentElement, {
    openShadow,
    markup,
    skipsMenus: scope === 'main',
  });
  if (scope === 'all') return { outline, blocks: outline.blocks, gaps: [], narrowed: false };
  return { outline, ...(await mainContent(outline)) };
}

/** The rendered text, or the markup's when the page has yet to show its content. */
export async function chooseBlocks(reading: Reading): Promise<Choice> {
  const rendered = await choose(reading);
  if (charsIn(rendered.blocks) >= NEXT_TO_NOTHING) return rendered;
  const whole = reading.scope === 'all' ? rendered : await choose({ ...reading, scope: 'all' });
  const { chooseOfSparse } = await import('./sparse-page.ts');
  return chooseOfSparse(rendered, whole, () => choose(reading, true));
}

/** The chosen blocks, with those that the page draws only when it is scrolled or clicked. */
export async function withUnread(
  { outline, blocks }: Choice,
  reading: Reading,
): Promise<{ blocks: Block[]; gaps: Gap[] }> {
  const unread = findUnread(outline, blocks);
  if (!unread.lists.length && !unread.closed.length) return { blocks, gaps: [] };
  return (await import('./explore/explore.ts')).explore(outline, blocks, unread, reading);
}

async function readHtml(reading: Reading): Promise<Parts> {
  const choice = await chooseBlocks(reading);
  const { outline } = choice;
  let { blocks, gaps } = await withUnread(choice, reading);
  let spoken: Passage[] = [];
  if (outline.videos.length) {
    const captions = await (await import('./captions.ts')).readCaptions(outline, blocks, reading);
    ({ blocks, spoken } = captions);
    gaps = gaps.concat(captions.gaps);
  }
  const passages: Passage[] = [];
  const foreign: ForeignFrame[] = [];
  for (const part of toPassages(blocks)) {
    if (typeof part === 'string') passages.push({ markdown: part });
    else {
      const path = 'contentWindow' in part && part.contentWindow ? windowPath(part.contentWindow) : undefined;
      const url = 'src' in part ? part.src : part.data;
      foreign.push({ at: passages.length, path, url, name: part.title.slice(0, 60) });
    }
  }
  gaps = [...choice.gaps, ...outline.gaps].map(gap).concat(gaps);
  const distinct = [...new Map(gaps.map((it) => [it.message, it])).values()];
  return {
    passages: passages.concat(spoken),
    foreign,
    gaps: distinct,
    mainOnly: choice.narrowed || undefined,
    shape: choice.shape,
  };
}

async function readParts(reading: Reading): Promise<Parts> {
  if (!/html|svg|^(?:image|video|audio)\//.test(document.contentType))
    return (await import('./text-document.ts')).readTextDocument();
  if (location.host !== 'docs.google.com') return readHtml(reading);
  return (await import('./exports.ts')).readExport(() => readHtml(reading), reading.signal);
}

/** Reads this document and the frames that it may enter. `joinFrames` adds the others. */
export async function readFrame(reading: Reading): Promise<FrameReading> {
  const { foreign, ...parts } = await readParts(reading);
  reading.signal?.throwIfAborted();
  return {
    content: { title: document.title, url: location.href, ...parts },
    contentType: document.contentType,
    path: windowPath(window),
    foreign,
  };
}
