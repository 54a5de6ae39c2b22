import { sum } from '../statistics.ts';

/** A block to learn from. */
export interface Example {
  /** The first is always 1. */
  features: number[];
  /** From 0 to 1. */
  wanted: number;
  weight: number;
}

/** How hard each weight is drawn towards its prior, and the size of that. */
const PENALTY = 0.5;
const PRIOR = 0.3;
const ROUNDS = 40;

/**
 * A logistic regression, by coordinate descent. A feature with a leaning of 1 can only speak for a block, and one
 * with -1 only against it: a hundred pages are too few to overrule what is known beforehand.
 */
export function fit(examples: Example[], leanings: number[]): number[] {
  const weights = leanings.map(() => 0);
  const mass = sum(examples.map(({ weight }) => weight));
  // Centred features are nearly independent of the constant, so the descent is quick.
  const means = leanings.map((_, n) =>
    n ? sum(examples.map((it) => it.weight * it.features[n])) / mass : 0,
  );
  const columns = means.map((mean, n) => Float64Array.from(examples, ({ features }) => features[n] - mean));
  const odds = new Float64Array(examples.length);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [n, column] of columns.entries()) {
      const penalty = n ? PENALTY : 0;
      let slope = penalty * (PRIOR * leanings[n] - weights[n]);
      let curve = penalty;
      examples.forEach(({ wanted, weight }, index) => {
        const chance = 1 / (1 + Math.exp(-odds[index]));
        slope += weight * (wanted - chance) * column[index];
        curve += weight * chance * (1 - chance) * column[index] ** 2;
      });
      const step = (weights[n] + slope / curve) * leanings[n] < 0 ? -weights[n] : slope / curve;
      weights[n] += step;
      for (let index = 0; index < odds.length; index++) odds[index] += step * column[index];
    }
  }
  weights[0] -= sum(weights.map((weight, n) => weight * means[n]));
  return weights.map((weight) => Number(weight.toFixed(2)));
}
