import { SidelongError } from '../../../base/failure.ts';
import { dig, isObject, type JsonObject, textOf } from '../../../base/json.ts';
import { holdsSecret } from '../../../base/secrets/data.ts';
import { httpUrl } from '../../../base/url.ts';
import { fileName, parseFileJson, readLines } from '../../site-maps/index.ts';
import { appendLine } from '../files/jsonl.ts';
import { encodeText, readJson } from '../files/text.ts';
import { mergeItems } from './items.ts';

/** Where and when something is written down. */
export interface Visit {
  /** The site's folder in the workspace, with its trailing slash. */
  folder: string;
  site: string;
  page: URL;
  now: Date;
  /** The files already there, from the folder. */
  existing: string[];
  /** Present when a model chose the words: where the conversation had text from. */
  origins?: string[];
}

/** A change to one file of a site's folder. */
export interface Edit {
  path: string;
  apply(before: Uint8Array | undefined): Uint8Array;
}

/** Such as `2026-06-07T140000Z`. */
function stamp(now: Date): string {
  return now.toISOString().replace(/:|\.\d+/g, '');
}

function surfaceName(given: string | undefined): string {
  const name = given
    ?.toLowerCase()
    .replace(/[^\p{L}\p{N}._]+/gu, '-')
    .replace(/^[-.]+|[-.]+$/g, '');
  return name?.slice(0, 80) || 'site';
}

/** The page's address, without its query and fragment if they hold a secret, as after signing in. */
function sourceUrl({ href, origin, pathname }: URL): string {
  return (
    [href, origin + pathname].find(
      (url) => !holdsSecret(url) && !/[?&#](?:code|key|sig\w*|auth\w*)=/i.test(url),
    ) ?? origin
  );
}

/** What a model writes may be a page's doing, so it says where it came from. */
function noted({ page, origins }: Visit): JsonObject {
  return origins ? { noted: { by: 'assistant', on: sourceUrl(page), after_reading: origins } } : {};
}

function jsonFile(value: unknown, like?: Uint8Array): Uint8Array {
  return encodeText(`${JSON.stringify(value, null, 2)}\n`, like);
}

/** A day's observations share a file, named by the time of the first. */
export function observationEdit(surface: string | undefined, items: JsonObject[], visit: Visit): Edit {
  const { site, page, now, existing } = visit;
  const today = `observations/${stamp(now).slice(0, 11)}`;
  const path = existing
    .filter((one) => one.startsWith(today) && one.endsWith('.jsonl'))
    .sort()
    .at(-1);
  const line = {
    type: 'observation',
    observed_at: now.toISOString(),
    site,
    surface: surfaceName(surface),
    source_url: sourceUrl(page),
    ...noted(visit),
    items,
  };
  return { path: path ?? `observations/${stamp(now)}.jsonl`, apply: (before) => appendLine(before, line) };
}

export function runEdit(actions: JsonObject[], lessons: JsonObject[], visit: Visit): Edit {
  const { site, now, existing } = visit;
  if (!actions.length && !lessons.length)
    throw new SidelongError('invalid_input', 'A run needs actions_taken or lessons.');
  let id = stamp(now);
  for (let n = 2; existing.includes(`runs/${id}.json`); n++) id = `${stamp(now)}_${n}`;
  const run = { type: 'run', run_id: id, site, ...noted(visit), actions_taken: actions, lessons };
  return { path: `runs/${id}.json`, apply: () => jsonFile(run) };
}

export function itemsEdit(surface: string | undefined, items: JsonObject[], visit: Visit): Edit {
  const { page, now, existing } = visit;
  const name = `${surfaceName(surface)}.items.json`;
  const path =
    existing.find((one) => /(?:^|\/)items\//.test(one) && fileName(one).toLowerCase() === name) ??
    `items/${name}`;
  const at = now.toISOString();
  return {
    path,
    apply(before): Uint8Array {
      const index = before
        ? readJson(before)
        : { type: 'item_index', surface: surfaceName(surface), items: {} };
      const known = dig(index, 'items');
      if (!isObject(index) || !isObject(known)) {
        throw new SidelongError(
          'invalid_record',
          `${path} is not a valid item index, so it was left as it is.`,
        );
      }
      const keysByUrl = new Map(Object.entries(known).map(([key, entry]) => [dig(entry, 'url'), key]));
      const sightings = items.map(({ kind, field_seen_at, ...item }, i): [string, JsonObject] => {
        const url = httpUrl(textOf(item.url) || 'none:', page.href)?.href;
        if (!url)
          throw new SidelongError(
            'invalid_input',
            `items[${i}] needs a url, which tells it from other items.`,
          );
        const key = typeof kind === 'string' ? `${kind}:${url}` : (keysByUrl.get(url) ?? `item:${url}`);
        return [key, { ...item, ...noted(visit), url, first_seen_at: at, last_seen_at: at }];
      });
      return jsonFile({ ...index, items: mergeItems(known, sightings) }, before);
    },
  };
}

/** The pages on which the assistant wrote a file's records. */
export function notedOn(text: string): string[] {
  const whole = parseFileJson(text);
  const items = dig(whole, 'items');
  const records =
    whole === undefined
      ? readLines(text).map(({ value }) => value)
      : [whole, ...(isObject(items) ? Object.values(items) : [])];
  return [...new Set(records.flatMap((record) => textOf(dig(record, 'noted', 'on')) ?? []))];
}
