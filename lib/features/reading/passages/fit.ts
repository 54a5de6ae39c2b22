import { clipToTokens, estimateTokens } from '../../../base/tokens.ts';
import type { PageContent, Passage } from '../content/content.ts';
import { asSent, presenter } from './present.ts';

const MAX_PASSAGE_TOKENS = 800;
const MIN_PASSAGE_TOKENS = 50;
const NOTE_TOKENS = 120;
const LABEL_TOKENS = 8;
/** A PDF's page number, a video's time, or the mark of an omission. */
export const MARK_TOKENS = 14;

/** Cuts an overlong passage at line ends, or else at sentence ends or spaces, so that all of it can be read. */
function divide(passage: Passage, maxTokens: number): Passage[] {
  const pieces: Passage[] = [];
  for (let rest = passage.markdown; rest; ) {
    let piece = clipToTokens(rest, maxTokens);
    if (piece !== rest) {
      const end = ['\n', '. ', '。', ' ']
        .map((mark) => piece.lastIndexOf(mark) + 1)
        .find((at) => at > piece.length / 2);
      piece = piece.slice(0, end);
    }
    pieces.push({ ...passage, markdown: piece });
    rest = rest.slice(piece.length);
  }
  return pieces;
}

export function cost({ markdown, page, seconds, from }: Passage): number {
  const placed = page !== undefined || seconds !== undefined;
  return (
    estimateTokens(asSent(markdown) + Object.values(from ?? {}).join()) +
    LABEL_TOKENS +
    (placed ? MARK_TOKENS : 0)
  );
}

/** Consecutive passages. The first is taken whatever it costs, so that reading on always advances. */
export function run(passages: Passage[], start: number, room: number): number[] {
  const indexes: number[] = [];
  let left = room;
  for (let index = start; ; index++) {
    const passage = passages[index];
    if (!passage) break;
    left -= cost(passage);
    if (left < 0 && indexes.length) break;
    indexes.push(index);
  }
  return indexes;
}

/** The tokens that a budget leaves for passages, and the page's passages cut so that each fits in them. */
export function fitPassages(page: PageContent, budgetTokens: number): { room: number; passages: Passage[] } {
  const room = budgetTokens - estimateTokens(presenter(page, [])([], '').text) - NOTE_TOKENS - MARK_TOKENS;
  const maxTokens = Math.max(MIN_PASSAGE_TOKENS, Math.min(MAX_PASSAGE_TOKENS, room - 3 * MARK_TOKENS));
  return { room, passages: page.passages.flatMap((passage) => divide(passage, maxTokens)) };
}
