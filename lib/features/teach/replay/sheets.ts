import * as z from 'zod/mini';
import { SidelongError } from '../../../base/failure.ts';
import type { Host } from '../../../host/host.ts';
import type { KeyValueStore } from '../../../store/key-value-store.ts';
import { scratchKey } from '../../../store/scratch.ts';
import { type VersionedRecord, versionedRecord } from '../../../store/versions.ts';

const resultSchema = z.object({
  /**
   * - `running` has pressed nothing yet, and `pressed` has. A run that is cut off leaves either.
   * - `ran` took every step, but its check proves nothing.
   */
  status: z.enum(['running', 'pressed', 'done', 'ran', 'failed']),
  message: z.optional(z.string()),
  /** It failed after a press, so the site may have taken it. */
  unsure: z.optional(z.boolean()),
  /** The step that found no target, which can be repaired. */
  brokenStep: z.optional(z.string()),
  outputs: z.optional(z.record(z.string(), z.string())),
});

export const sheetSchema = z.object({
  id: z.string(),
  origin: z.string(),
  name: z.string().check(z.maxLength(200)),
  action: z.string(),
  columns: z.array(z.string()),
  rows: z.array(z.array(z.string())),
  /** Why a collected list may have more items. */
  incomplete: z.optional(z.string()),
  /** A run over a table: the arguments of each row, and how it has gone. Null for a row that is yet to begin. */
  run: z.optional(
    z.object({
      inputs: z.array(z.record(z.string(), z.unknown())),
      results: z.array(z.nullable(resultSchema)),
    }),
  ),
});

const headSchema = z.object({ id: z.string(), name: z.string(), count: z.number(), unfinished: z.boolean() });

export type RowResult = z.infer<typeof resultSchema>;
/** A collected list, or the rows of a table with their outcomes. */
export type Sheet = z.infer<typeof sheetSchema>;
export type SheetHead = z.infer<typeof headSchema>;

const keyOf = (id: string): string => `sheet:${id}`;

const recordAt = (key: string): VersionedRecord<{ sheet?: Sheet }> =>
  versionedRecord({
    key,
    version: 1,
    holds: 'tables',
    schema: z.object({ sheet: z.optional(sheetSchema) }),
    empty: {},
  });

const indexOf = (origin: string): VersionedRecord<{ heads: SheetHead[] }> =>
  versionedRecord({
    key: `sheets:${origin}`,
    version: 1,
    holds: 'tables',
    schema: z.object({ heads: z.array(headSchema) }),
    empty: { heads: [] },
  });

const headOf = ({ id, name, rows, run }: Sheet): SheetHead => ({
  id,
  name,
  count: rows.length,
  unfinished: Boolean(run?.results.some((result) => !result || /running|pressed/.test(result.status))),
});

/** Those of a private chat are in session storage until it ends, and in no list. */
export class Sheets {
  readonly #host: Host;

  constructor(host: Host) {
    this.#host = host;
  }

  async #find(id: string): Promise<{ store: KeyValueStore; key: string; sheet: Sheet } | undefined> {
    const [privateKey] = await this.#host.sessionStore.keys(scratchKey(keyOf(id)));
    const store = privateKey ? this.#host.sessionStore : this.#host.store;
    const key = privateKey ?? keyOf(id);
    const { sheet } = await recordAt(key).read(store);
    return sheet && { store, key, sheet };
  }

  async #list(sheet: Sheet, isKept = true): Promise<void> {
    await indexOf(sheet.origin).change(this.#host.store, ({ heads }) => ({
      heads: [...heads.filter(({ id }) => id !== sheet.id), ...(isKept ? [headOf(sheet)] : [])],
    }));
  }

  async read(id: string): Promise<Sheet | undefined> {
    return (await this.#find(id))?.sheet;
  }

  /** Oldest first. */
  async on(origin: string): Promise<SheetHead[]> {
    return (await indexOf(origin).read(this.#host.store)).heads;
  }

  /** `privateTo` is the id of the private chat that it belongs to. */
  async add(sheet: Sheet, privateTo?: string): Promise<void> {
    const key = privateTo ? scratchKey(keyOf(sheet.id), privateTo) : keyOf(sheet.id);
    await recordAt(key).change(privateTo ? this.#host.sessionStore : this.#host.store, () => ({ sheet }));
    if (!privateTo) await this.#list(sheet);
  }

  /** No other change comes between reading and writing, so two runs cannot both begin a row. */
  async change(id: string, edit: (sheet: Sheet) => Sheet): Promise<void> {
    const gone = new SidelongError(
      'not_found',
      'This table was deleted, so it is not known which rows have run.',
    );
    const found = await this.#find(id);
    if (!found) throw gone;
    let after = found.sheet;
    await recordAt(found.key).change(found.store, ({ sheet }) => {
      if (!sheet) throw gone;
      after = edit(sheet);
      return { sheet: after };
    });
    if (
      found.store === this.#host.store &&
      JSON.stringify(headOf(after)) !== JSON.stringify(headOf(found.sheet))
    )
      await this.#list(after);
  }

  /** Gives whether it was private, for Undo. */
  async remove(id: string): Promise<boolean> {
    const found = await this.#find(id);
    const isStored = found?.store === this.#host.store;
    if (found && isStored) await this.#list(found.sheet, false);
    await found?.store.remove([found.key]);
    return !isStored;
  }
}

export function withResult(sheet: Sheet, at: number, result: RowResult | null): Sheet {
  return { ...sheet, run: sheet.run && { ...sheet.run, results: sheet.run.results.with(at, result) } };
}
