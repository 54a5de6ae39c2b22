import type { Candidate } from './features.ts';
import type { Region } from './regions.ts';
import type { Selection } from './selection.ts';

/** How much of a block's chance is that of its card or section. */
const GROUP_SAY = 0.4;
/** Half would be best for F1, but losing content is worse than keeping clutter. */
const CAUTION = 0.35;

function chanceOf(features: number[], weights: number[]): number {
  let odds = 0;
  for (let n = 0; n < weights.length; n++) odds += (features[n] ?? 0) * (weights[n] ?? 0);
  return 1 / (1 + Math.exp(-odds));
}

/** Drops the blocks that are unlikely to be content, by the weights of a logistic regression. */
export function dropUnlikely(selection: Selection, candidates: Candidate[], weights: number[]): void {
  const { blocks, dropped, placeless } = selection;
  const votes = new Float64Array(blocks.length + 1);
  const voters = new Float64Array(blocks.length + 1);
  const chances = new Float64Array(blocks.length);
  candidates.forEach(({ index, features }) => {
    chances[index] = chanceOf(features, weights);
  });
  blocks.forEach(({ chars }, index) => {
    const say = dropped[index] ? 0 : Math.sqrt(chars);
    voters[index + 1] = (voters[index] ?? 0) + say;
    votes[index + 1] = (votes[index] ?? 0) + say * (chances[index] ?? 0);
  });
  const within = (totals: Float64Array, { start, end }: Region): number =>
    (totals[end] ?? 0) - (totals[start] ?? 0);
  // The lines of a card or a section mostly share one fate.
  const rated = candidates.map(({ index, group }) => ({
    index,
    chars: blocks[index]?.chars ?? 0,
    chance:
      (1 - GROUP_SAY) * (chances[index] ?? 0) +
      (GROUP_SAY * within(votes, group)) / (within(voters, group) || 1),
  }));
  // A block raises the expected F1 if its chance is above half of that F1. So a page of doubts keeps more.
  const content = rated.reduce((total, { chars, chance }) => total + chars * chance, 0);
  let [found, taken, best] = [0, 0, 0];
  for (const { chars, chance } of rated.toSorted((a, b) => b.chance - a.chance)) {
    found += chars * chance;
    taken += chars;
    best = Math.max(best, (2 * found) / (taken + content || 1));
  }
  for (const { index, chance } of rated) if (chance < CAUTION * best && !placeless[index]) dropped[index] = 1;
}
