import type { Point } from '../../../page/geometry.ts';

const HORIZONTAL = new Set(['x', 'left', 'right']);
const VERTICAL = new Set(['y', 'top', 'bottom']);

/** A point that is written `x,y`. */
export function pointIn(text: string): Point | undefined {
  const [, x, y] = /^(\d+(?:\.\d+)?), ?(\d+(?:\.\d+)?)$/.exec(text) ?? [];
  return x && y ? { x: Number(x), y: Number(y) } : undefined;
}

/** Copies plain data, giving `change` the chance to replace each field at any depth. */
export function mapFields(
  data: unknown,
  change: (key: string, value: unknown) => unknown,
  key = '',
): unknown {
  const changed = change(key, data);
  if (changed !== data || typeof data !== 'object' || data === null) return changed;
  if (Array.isArray(data)) return data.map((item) => mapFields(item, change));
  return Object.fromEntries(
    Object.entries(data).map(([name, value]) => [name, mapFields(value, change, name)]),
  );
}

/** Moves every point and box in arguments or a result, to pass it between a frame and its parent. */
export function shift(data: unknown, by: Point): unknown {
  return mapFields(data, (key, value) => {
    if (typeof value !== 'number') return value;
    return value + (HORIZONTAL.has(key) ? by.x : VERTICAL.has(key) ? by.y : 0);
  });
}
