import fc from 'fast-check';

/** Names that plain objects already have, which careless code takes for data. */
const INHERITED = ['__proto__', 'constructor', 'toString', 'valueOf', 'length'];

/** Any JSON value, with `words` common among its keys and strings so that a parser gets past its first check. */
export function jsonWith(words: string[] = [], maxDepth = 3) {
  const word = fc.constantFrom(...words, ...INHERITED, '', '\ud800', '%', 'é😀\0');
  const text = fc.oneof({ arbitrary: word, weight: 4 }, fc.string({ maxLength: 8 }));
  const leaf = fc.oneof(text, fc.constantFrom(null, true, false, 0, 1, -1, 2.5, 1e300));
  const nested = (depth: number) => {
    if (!depth) return leaf;
    const part = nested(depth - 1);
    const object = fc.array(fc.tuple(text, part), { maxLength: 4 }).map(Object.fromEntries);
    return fc.oneof(leaf, fc.array(part, { maxLength: 3 }), { arbitrary: object, weight: 2 });
  };
  return nested(maxDepth);
}

function placesIn(value): [holder: object, key: string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

/** `valid` with up to three of its parts removed, or replaced by any JSON made of its own words. */
export function mutationsOf(valid: object) {
  const words = placesIn(valid).flatMap(([holder, key]) =>
    [key, holder[key]].filter((w) => typeof w === 'string'),
  );
  const edit = fc.tuple(fc.nat(), fc.option(jsonWith(words, 2), { nil: undefined }));
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => {
    const copy = structuredClone(valid);
    for (const [at, value] of edits) {
      const places = placesIn(copy);
      const [holder, key] = places[at % places.length] ?? [copy, 'any'];
      Object.defineProperty(holder, key, {
        value: structuredClone(value),
        enumerable: true,
        configurable: true,
      });
    }
    return JSON.parse(JSON.stringify(copy));
  });
}

const utf16 = (text: string) => Buffer.from(text, 'utf16le');

/** The ways in which editors save text. */
export const savings = fc
  .tuple(
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom(
      (text) => Buffer.from(text),
      (text) => Buffer.from(`\ufeff${text}`),
      (text) => utf16(`\ufeff${text}`),
      (text) => utf16(`\ufeff${text}`).swap16(),
    ),
  )
  .map(
    ([end, encode]) =>
      (text: string) =>
        new Uint8Array(encode(text.replaceAll('\n', end))),
  );
