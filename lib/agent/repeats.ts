import type { ToolPart } from '../chat/transcript.ts';

const ROUNDS = 4;
const MAX_CYCLE_STEPS = 3;
/** These differ between calls that are the same in every way that matters. */
const NOISE = /"policy_exception_report"\s*:\s*(?:\{[^{}]*\}|"[^"]*")|"\w+_ms":\d+/g;

function signature(calls: ToolPart[]): string {
  return calls
    .map(({ name, arguments: args, result }) => `${name} ${args} ${result?.text}`)
    .join('\n')
    .replace(NOISE, '');
}

/** Whether the latest steps are the same few, with the same results, over and over. */
export function goesInCircles(steps: ToolPart[][]): boolean {
  const latest = steps.slice(-ROUNDS * MAX_CYCLE_STEPS).map(signature);
  for (let length = 1; length * ROUNDS <= latest.length; length++) {
    const span = latest.slice(-length * ROUNDS);
    if (span.every((each, index) => each === span[index % length])) return true;
  }
  return false;
}
