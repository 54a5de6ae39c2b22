import { splitHeading } from '../../../base/search/search.ts';
import type { Source } from '../../../chat/source.ts';
import type { ToolResult } from '../../../chat/transcript.ts';
import type { PageContent } from '../content/content.ts';
import { fitPassages, run } from './fit.ts';
import { presenter, type Reading } from './present.ts';

/** A section may shrink to this share of its passages to end before a heading. */
const MIN_FILL = 0.7;

/** The whole page as readings that each fit the budget. They break at headings where one is near. */
export function sections(page: PageContent, budgetTokens: number, earlier: ToolResult[]): Reading[] {
  const { room, passages } = fitPassages(page, budgetTokens);
  const parts = passages.map(splitHeading);
  const runs: number[][] = [];
  for (let start = 0; start < passages.length; ) {
    const indexes = run(passages, start, room);
    let end = start + indexes.length;
    if (end < passages.length) {
      const near = [...indexes, end].slice(Math.ceil(indexes.length * MIN_FILL));
      end = near.findLast((index) => parts[index]?.[0] && parts[index - 1]?.[1]) ?? end;
    }
    runs.push(indexes.slice(0, end - start));
    start = end;
  }

  const present = presenter({ ...page, passages }, earlier);
  return runs.map((indexes, at) =>
    present(
      indexes,
      `This is section ${at + 1} of ${runs.length}. Cite passages by their numbers, like [2].`,
    ),
  );
}

/** One source for the sections of a page, which holds the text of them all. */
export function joinSections(readings: Reading[]): Source | undefined {
  const [first] = readings;
  if (!first) return undefined;
  const joined: Source & { sections: string } = { ...first.source, passages: [], sections: '', sentChars: 0 };
  for (const { text, source } of readings) {
    const offset = joined.sections.length;
    for (const passage of source.passages) {
      joined.passages.push({ ...passage, start: passage.start + offset, end: passage.end + offset });
    }
    joined.sections += `${text}\n\n`;
    joined.sentChars += source.sentChars;
  }
  return joined;
}
