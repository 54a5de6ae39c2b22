export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value at `path`, or undefined where the shape is not the one expected. */
export function dig(value: unknown, ...path: string[]): unknown {
  return path.reduce((at, key) => (isObject(at) && Object.hasOwn(at, key) ? at[key] : undefined), value);
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function jsonBytes(value: unknown): number {
  return new TextEncoder().encode(JSON.stringify(value)).length;
}

/** As many of the first items as fit, and at least one. */
export function fitting<Item>(items: Item[], maxBytes: number): Item[] {
  let bytes = 0;
  return items.filter((item, i) => {
    bytes += jsonBytes(item) + 1;
    return i === 0 || bytes <= maxBytes;
  });
}

/** Orders by code unit, which unlike `localeCompare` is the same on every machine. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** JSON with sorted keys, so that equal values give equal text. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, part: unknown) =>
    isObject(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => compareText(a, b))) : part,
  );
}

export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((part) => nestsDeeperThan(part, levels - 1));
}

export type JsonPath = (string | number)[];

/** Every string in `value` with its place. */
export function* stringsIn(value: unknown, path: JsonPath = []): Generator<[string, JsonPath]> {
  if (typeof value === 'string') yield [value, path];
  else if (Array.isArray(value))
    for (const [i, part] of value.entries()) yield* stringsIn(part, [...path, i]);
  else if (isObject(value))
    for (const [key, part] of Object.entries(value)) yield* stringsIn(part, [...path, key]);
}

/** As an author would write it: `tools[2].workflow`. */
export function formatPath(path: JsonPath): string {
  return path.map((part, i) => (typeof part === 'number' ? `[${part}]` : i ? `.${part}` : part)).join('');
}

/** FNV-1a. It only tells values apart, and `crypto.subtle` is missing on plain-HTTP pages. */
export function hashOf(value: unknown): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(canonicalJson(value))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(16).padStart(16, '0');
}

/** Undefined for text that is not JSON. */
export function parseJson(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? '');
  } catch {
    return undefined;
  }
}

/** By instant, so that offsets and fractions compare rightly. A missing time is the earliest. */
export function compareTimes(a = '', b = ''): number {
  return (Date.parse(a) || 0) - (Date.parse(b) || 0) || compareText(a, b);
}
