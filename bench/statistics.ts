export const round = (value: number, digits = 2): number => Number(value.toFixed(digits));

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export const mean = (values: number[]): number => sum(values) / values.length;

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? Number.NaN;
}

export const median = (values: number[]): number => quantile(values, 0.5);

export interface Ratio {
  ratio: number;
  /** The 95% confidence interval. */
  low: number;
  high: number;
}

/** The median ratio of samples taken in pairs. Its interval is the sign test's, which outliers cannot move. */
export function pairedRatio(samples: number[], baseline: number[]): Ratio {
  const ratios = samples.map((sample, index) => sample / (baseline[index] ?? Number.NaN));
  const margin = Math.min(0.98 / Math.sqrt(ratios.length), 0.499);
  const at = (share: number): number => round(quantile(ratios, share), 3);
  return { ratio: at(0.5), low: at(0.5 - margin), high: at(0.5 + margin) };
}

/** Samples of each subject. They take turns, in an order that rotates, so that a busy machine slows all alike. */
export async function byTurns<Subject, Sample>(
  subjects: Subject[],
  rounds: number,
  measure: (subject: Subject, turn: number) => Promise<Sample>,
): Promise<Sample[][]> {
  const lanes = subjects.map((subject) => ({ subject, samples: [] as Sample[] }));
  for (let turn = 0; turn < rounds; turn++) {
    const first = turn % lanes.length;
    for (const { subject, samples } of [...lanes.slice(first), ...lanes.slice(0, first)]) {
      samples.push(await measure(subject, turn));
    }
  }
  return lanes.map(({ samples }) => samples);
}
