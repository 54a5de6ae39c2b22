import type * as z from 'zod/mini';
import { SidelongError } from '../base/failure.ts';
import { dig } from '../base/json.ts';
import { DAMAGED } from './history/format.ts';
import type { KeyValueStore } from './key-value-store.ts';

interface Format<Fields> {
  key: string;
  version: number;
  /** In the plural, for an error: `permissions`. */
  holds: string;
  schema: z.ZodMiniType<Fields>;
  /** What a record that is missing, damaged or from a newer version reads as. */
  empty: Fields;
}

export interface VersionedRecord<Fields> {
  read(store: KeyValueStore): Promise<Fields>;
  /** Refuses to replace a newer version's record, and sets a damaged one aside. */
  change(store: KeyValueStore, edit: (fields: Fields) => Fields): Promise<void>;
}

/** A small format that lives under one key, as `{ version, ...fields }`. */
export function versionedRecord<Fields extends object>(format: Format<Fields>): VersionedRecord<Fields> {
  const { key, version, holds, schema, empty } = format;
  const isNewer = (stored: unknown): boolean => Number(dig(stored, 'version')) > version;
  return {
    read: async (store) => {
      const [stored] = await store.get([key]);
      return isNewer(stored) ? empty : (schema.safeParse(stored).data ?? empty);
    },
    change: (store, edit) =>
      store.update([key], ([stored]) => {
        if (isNewer(stored)) {
          throw new SidelongError(
            'settings_newer',
            `A newer Sidelong stored these ${holds}. Update to change them.`,
          );
        }
        const fields = schema.safeParse(stored).data;
        const setAside = stored === undefined || fields ? {} : { [DAMAGED + key]: stored };
        return { ...setAside, [key]: { ...edit(fields ?? empty), version } };
      }),
  };
}
