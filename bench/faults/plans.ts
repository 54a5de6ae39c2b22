import fc from 'fast-check';

export const FAULTS = [
  'worker stopped',
  'panel closed',
  'tab navigated',
  'tab closed',
  'connection cut',
  'storage refusing',
  'browser killed',
] as const;

export const MOMENTS = ['streaming', 'tool call', 'approval', 'storage write'] as const;

export const WORDS_PER_STEP = 12;

const circumstances = fc.record({
  /** Which of two sites the message is sent on. */
  home: fc.constantFrom(0, 1),
  /** A second message, which waits in the queue when the fault comes, or is sent in the same instant. */
  followUp: fc.constantFrom('none', 'queued', 'racing'),
  /** A stream is caught before the click or after it, and after so many words. */
  step: fc.constantFrom(0, 1),
  word: fc.nat(WORDS_PER_STEP),
  /** Which of the turn's writes is caught, and whether storage has taken it yet. */
  write: fc.nat(59),
  written: fc.boolean(),
  /** Longer than the time between two saves of an answer. */
  delayMs: fc.nat(450),
  /** Whether the idle worker goes to sleep while storage still refuses. */
  sleeps: fc.boolean(),
});

export type Plan = (typeof circumstances extends fc.Arbitrary<infer Drawn> ? Drawn : never) & {
  fault: (typeof FAULTS)[number];
  moment: (typeof MOMENTS)[number];
};

/** Every 7 plans hold each fault, and every 28 each fault at each moment. The rest is drawn from the seed. */
export function drawPlans(count: number, seed: number): Plan[] {
  return fc.sample(fc.noBias(circumstances), { numRuns: count, seed }).map((drawn, index) => ({
    ...drawn,
    fault: FAULTS[(index + seed) % FAULTS.length],
    moment: MOMENTS[(index + seed) % MOMENTS.length],
  }));
}
