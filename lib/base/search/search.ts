import { terms } from './terms.ts';

const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.6;
/** A term in a passage's heading counts as this much of an occurrence in the passage. */
const HEADING_WEIGHT = 0.7;
/** What two query terms earn by standing side by side, as a share of their weights. */
const PHRASE_WEIGHT = 0.25;

interface Passage {
  markdown: string;
}

export interface Match {
  index: number;
  score: number;
}

/** From 1 to 6, or 0 for a passage that is no heading. */
function headingLevel({ markdown }: Passage): number {
  return /^#{1,6}(?= )/.exec(markdown)?.[0].length ?? 0;
}

/** The last of a passage's opening headings, and what follows. Either may be empty. */
export function splitHeading({ markdown }: Passage): [heading: string, body: string] {
  const [opening = '', heading = ''] = /^(?:(#{1,6} .*)\n*)+/.exec(markdown) ?? [];
  return [heading, markdown.slice(opening.length)];
}

/** For each passage, the indexes of the headings that it stands under, outermost first. */
export function headingTrails(passages: Passage[]): number[][] {
  const levels = passages.map(headingLevel);
  let open: number[] = [];
  return levels.map((level, index) => {
    if (!level) return open;
    const trail = open.filter((heading) => (levels[heading] ?? 0) < level);
    open = [...trail, index];
    return trail;
  });
}

/** The passages that match, best first, by BM25 with the nearest heading as a second field. */
export function search(passages: Passage[], queryTerms: string[]): Match[] {
  const documents = passages.map(({ markdown }) => terms(markdown));
  const meanLength = documents.reduce((sum, { length }) => sum + length, 0) / documents.length;
  const trails = headingTrails(passages);
  const headings = passages.map((passage) => terms(splitHeading(passage)[0]));
  const weights = new Map<string, number>();
  for (const term of new Set(queryTerms)) {
    const found = documents.filter((document) => document.includes(term)).length;
    if (found) weights.set(term, Math.log(1 + (documents.length - found + 0.5) / (found + 0.5)));
  }

  const score = (document: string[], index: number): number => {
    const heading = headings[headings[index]?.length ? index : (trails[index]?.at(-1) ?? -1)];
    const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * document.length) / meanLength);
    let total = 0;
    for (const [term, weight] of weights) {
      const next = queryTerms[queryTerms.indexOf(term) + 1];
      let count = heading?.includes(term) ? HEADING_WEIGHT : 0;
      let phrase = 0;
      for (let at = document.indexOf(term); at >= 0; at = document.indexOf(term, at + 1)) {
        count++;
        if (next && document[at + 1] === next) phrase = weight + (weights.get(next) ?? 0);
      }
      total += (weight * count * (SATURATION + 1)) / (count + damping) + PHRASE_WEIGHT * phrase;
    }
    return total;
  };

  return documents
    .map((document, index) => ({ index, score: score(document, index) }))
    .filter((match) => match.score > 0)
    .sort((a, b) => b.score - a.score);
}
