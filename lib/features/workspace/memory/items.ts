import {
  canonicalJson,
  compareText,
  compareTimes,
  dig,
  isObject,
  type JsonObject,
  textOf,
} from '../../../base/json.ts';

/** When a field was last seen, kept only for those that the latest sighting lacked. */
const FIELD_TIMES = 'field_seen_at';
const TIME_FIELDS = ['first_seen_at', 'last_seen_at', FIELD_TIMES];

function times(entries: JsonObject[], name: string): string[] {
  return entries.flatMap((entry) => textOf(entry[name]) ?? []).sort(compareTimes);
}

/** Each field takes its latest value. A tie goes to the greater JSON, so that no order of merging matters. */
function mergeEntries(entries: JsonObject[]): JsonObject {
  const last = times(entries, 'last_seen_at').at(-1);
  const sightings = entries
    .flatMap((entry) =>
      Object.entries(entry)
        .filter(([name]) => !TIME_FIELDS.includes(name))
        .map(([name, value]) => ({
          name,
          json: canonicalJson(value),
          at: textOf(dig(entry, FIELD_TIMES, name) ?? entry.last_seen_at) ?? '',
        })),
    )
    .sort((a, b) => compareText(a.name, b.name) || compareTimes(a.at, b.at) || compareText(a.json, b.json));
  const latest = [...new Map(sightings.map((sighting) => [sighting.name, sighting])).values()];
  const older = latest.filter(({ at }) => at !== (last ?? ''));
  return {
    ...Object.fromEntries(latest.map(({ name, json }) => [name, JSON.parse(json)])),
    first_seen_at: [...times(entries, 'first_seen_at'), ...times(entries, 'last_seen_at')].sort(
      compareTimes,
    )[0],
    last_seen_at: last,
    ...(older.length > 0 && { [FIELD_TIMES]: Object.fromEntries(older.map(({ name, at }) => [name, at])) }),
  };
}

/**
 * Adds sightings to the `items` of an index. Any order gives the same result, and so does merging one twice.
 * An entry with no new sighting is left exactly as it is.
 */
export function mergeItems(index: JsonObject, sightings: [key: string, entry: JsonObject][]): JsonObject {
  const merged = new Map(Object.entries(index));
  for (const [key, entry] of sightings)
    merged.set(key, mergeEntries([merged.get(key), entry].filter(isObject)));
  return Object.fromEntries([...merged].sort(([a], [b]) => compareText(a, b)));
}
