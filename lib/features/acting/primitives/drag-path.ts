import type { Point } from '../../../page/geometry.ts';
import type { Args } from './catalog.ts';

/** The points that a drag passes through after its start, and the pause after each. */
export function dragPath(
  from: Point,
  to: Point,
  args: Args<'pointer.drag'>,
): { path: Point[]; pauseMs: number } {
  const steps = Math.max(args.steps, 2);
  const line = Array.from({ length: steps - 1 }, (_, index) => ({
    x: from.x + ((to.x - from.x) * (index + 1)) / steps,
    y: from.y + ((to.y - from.y) * (index + 1)) / steps,
  }));
  // Libraries work out the drop place from the move before, so the last point comes twice.
  const path = [...(args.points.length ? args.points : line), to, to];
  return { path, pauseMs: args.move_delay_ms ?? args.duration_ms / path.length };
}
