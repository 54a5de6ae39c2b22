const DAMPING = 0.6;
const ROUNDS = 20;

/** A sparse TF-IDF vector of unit length. */
type Vector = Map<string, number>;

export function toVectors(documents: string[][]): Vector[] {
  const spread = new Map<string, number>();
  for (const document of documents) {
    for (const term of new Set(document)) spread.set(term, (spread.get(term) ?? 0) + 1);
  }
  return documents.map((document) => {
    const weights = [...new Set(document)].map((term): [string, number] => [
      term,
      Math.log(1 + documents.length / (spread.get(term) ?? 1)),
    ]);
    const length = Math.hypot(...weights.map(([, weight]) => weight));
    return new Map(weights.map(([term, weight]) => [term, weight / length]));
  });
}

export function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (const [term, weight] of a) sum += weight * (b.get(term) ?? 0);
  return sum;
}

/** Multiplies by the matrix of cosines between different vectors without building it, so in linear time. */
function spreadOver(vectors: Vector[], values: number[]): number[] {
  const totals: Vector = new Map();
  vectors.forEach((vector, index) => {
    const value = values[index] ?? 0;
    for (const [term, weight] of vector) totals.set(term, (totals.get(term) ?? 0) + weight * value);
  });
  return vectors.map((vector, index) => (vector.size ? dot(vector, totals) - (values[index] ?? 0) : 0));
}

/**
 * Continuous LexRank: how long a random walk between similar sentences stays at each one. The walk
 * restarts in proportion to `priors`.
 */
export function lexRank(vectors: Vector[], priors: number[]): number[] {
  const degrees = spreadOver(
    vectors,
    vectors.map(() => 1),
  );
  let ranks = priors;
  for (let round = 0; round < ROUNDS; round++) {
    // Adding 1 lets rank leak from a sentence with few ties, so that an isolated pair cannot hoard it.
    const shares = ranks.map((rank, index) => rank / (1 + (degrees[index] ?? 0)));
    ranks = spreadOver(vectors, shares).map(
      (received, index) => DAMPING * received + (1 - DAMPING) * (priors[index] ?? 0),
    );
  }
  return ranks;
}
