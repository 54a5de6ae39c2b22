import type { Passage, ReadOptions } from '../content/content.ts';
import type { ShadowOpener } from './elements.ts';
import { type ForeignFrame, type FrameReading, type Parts, windowPath } from './frames.ts';
import { type GapCode, gap } from './gaps.ts';
import { mainContent } from './main-content.ts';
import { textOf } from './markdown.ts';
import { type Block, type Outline, sum } from './outline.ts';
import { toPassages } from './passages.ts';
import { DISCUSSION_URL } from './vocabulary.ts';
import { walk } from './walk.ts';

/** Less text than this is next to nothing: a spinner's label, a lone heading. */
const NEXT_TO_NOTHING = 60;

const size = (blocks: Block[]): number => sum(blocks, ({ chars }) => chars);

function isDiscussion(): boolean {
  const declared = document.querySelectorAll('script[type="application/ld+json"], [itemscope][itemtype]');
  return (
    DISCUSSION_URL.test(location.host + location.pathname) ||
    [...declared].some((it) =>
      /DiscussionForumPosting|QAPage/.test(it.getAttribute('itemtype') ?? it.textContent),
    )
  );
}

interface Choice {
  outline: Outline;
  blocks: Block[];
  gaps: GapCode[];
}

function choose(outline: Outline, { scope }: ReadOptions): Choice {
  if (scope === 'all') return { outline, blocks: outline.blocks, gaps: [] };
  const { blocks, gaps } = mainContent(outline, {
    title: document.title,
    isDiscussion: isDiscussion(),
  });
  return { outline, blocks, gaps };
}

/** The rendered text, or the markup's when the page has yet to show its content. */
export function chooseBlocks(options: ReadOptions, openShadow?: ShadowOpener): Choice {
  const outline = walk(document, { openShadow });
  const rendered = choose(outline, options);
  if (size(rendered.blocks) >= NEXT_TO_NOTHING) return rendered;
  const whole = choose(outline, { scope: 'all' });
  const shownElsewhere =
    outline.videos.length || outline.gaps.has('canvas') || rendered.blocks.some(({ frame }) => frame);
  if (!shownElsewhere && window === window.top) {
    const markup = choose(walk(document, { openShadow, markup: true }), options);
    // A page that shows a little must hide a great deal before that counts as its content.
    const isBlank = outline.blocks.every(({ runs }) => /^\W*(?:loading|please wait)/i.test(textOf(runs)));
    const needed = isBlank ? NEXT_TO_NOTHING : size(outline.blocks) + 2000;
    if (size(markup.blocks) > needed) return { ...markup, gaps: [...markup.gaps, 'markup_only'] };
  }
  return rendered.blocks.length ? rendered : whole;
}

async function readHtml(options: ReadOptions, openShadow?: ShadowOpener): Promise<Parts> {
  const { outline, blocks, gaps } = chooseBlocks(options, openShadow);
  const passages: Passage[] = [];
  const foreign: ForeignFrame[] = [];
  for (const part of toPassages(blocks)) {
    if (typeof part === 'string') passages.push({ markdown: part });
    else {
      const path = part.contentWindow ? windowPath(part.contentWindow) : undefined;
      foreign.push({ at: passages.length, path, url: part.src, name: part.title.slice(0, 60) });
    }
  }
  if (outline.videos.length) {
    const { readCaptions } = await import('./captions.ts');
    const captions = await readCaptions(outline.videos, outline.blocks, blocks);
    if (captions.missing) gaps.push('no_transcript');
    return { passages: passages.concat(captions.passages), foreign, gaps: [...gaps, ...outline.gaps] };
  }
  return { passages, foreign, gaps: [...gaps, ...outline.gaps] };
}

/** Reads this document and the frames that it may enter. `joinFrames` adds the others. */
export async function readFrame(options: ReadOptions, openShadow?: ShadowOpener): Promise<FrameReading> {
  const isMarkup = /html|svg|^(?:image|video|audio)\//.test(document.contentType);
  const { passages, foreign, gaps } = isMarkup
    ? await readHtml(options, openShadow)
    : (await import('./text-document.ts')).readTextDocument();
  return {
    content: { title: document.title, url: location.href, passages, gaps: gaps.map(gap) },
    contentType: document.contentType,
    path: windowPath(window),
    foreign,
  };
}
