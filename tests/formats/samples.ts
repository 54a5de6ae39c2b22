import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const FOLDER = join(import.meta.dirname, 'fixtures');

const recordsIn = (databases) =>
  Object.assign({}, ...Object.values(databases).flatMap(({ stores }) => Object.values(stores)));

const VERSIONS = readdirSync(FOLDER).sort(new Intl.Collator('en', { numeric: true }).compare);

/** What each release stored, as `npm run formats` left it, oldest first. */
export const RELEASES = VERSIONS.map((version) => {
  const bytes = (name: string) => readFileSync(join(FOLDER, version, name));
  const json = (name: string) => JSON.parse(bytes(name).toString());
  return {
    version,
    bytes,
    json,
    /** Every record of each place, by key. */
    records: {
      extension: { ...json('extension-storage.json'), ...recordsIn(json('extension-databases.json')) },
      widget: recordsIn(json('widget-databases.json')),
    },
  };
});

/** A key less its ids, origins and paths: `chat`, `log:1`, `workspace:files:base`. */
export function kindOf(key: string): string {
  const [first, second, , fourth] = key.split(':');
  if (first === 'workspace' && second === 'files') return `${first}:${second}:${fourth}`;
  return first === 'workspace' || first === 'log' ? `${first}:${second}` : first;
}

export const SAMPLED_KINDS = new Set(
  RELEASES.flatMap(({ records }) => Object.values(records).flatMap(Object.keys)).map(kindOf),
);

/** Fails the test in which the product first stores a new kind of key. */
export function assertSampled(keys: string[]) {
  const unknown = keys.filter((key) => !SAMPLED_KINDS.has(kindOf(key)));
  if (unknown.length)
    throw new Error(`No sample has a key like ${unknown.join(', ')}. See docs/reference/formats.md.`);
}
