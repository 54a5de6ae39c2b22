import { textOf } from './blocks/markdown.ts';
import { charsIn, NEXT_TO_NOTHING } from './blocks/outline.ts';
import type { Choice } from './main-content/main-content.ts';

/** For a page whose main content is next to nothing: that, its whole text, or the text of its markup. */
export async function chooseOfSparse(
  main: Choice,
  whole: Choice,
  ofMarkup: () => Promise<Choice>,
): Promise<Choice> {
  const { videos, gaps, blocks } = whole.outline;
  const shownElsewhere = videos.length || gaps.has('canvas') || main.blocks.some(({ frame }) => frame);
  if (!shownElsewhere && window === window.top) {
    const markup = await ofMarkup();
    // A page that shows a little must hide a great deal before that counts as its content.
    const isBlank = blocks.every(({ runs }) => /^\W*(?:loading|please wait)/i.test(textOf(runs)));
    const needed = isBlank ? NEXT_TO_NOTHING : charsIn(blocks) + 2000;
    if (charsIn(markup.blocks) > needed) return { ...markup, gaps: [...markup.gaps, 'markup_only'] };
  }
  // A table of contents may be all that a page is.
  return main.blocks.length && charsIn(blocks) < 1000 ? main : whole;
}
