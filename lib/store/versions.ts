import type * as z from 'zod/mini';
import { SidelongError } from '../base/failure.ts';
import { dig } from '../base/json.ts';
import type { KeyValueStore } from './key-value-store.ts';

/** Put before the key of a record that was set aside. */
export const DAMAGED = 'damaged:';

/** The one version check: whether a later Sidelong wrote this, so that it must be neither read nor replaced. */
export function isNewer(stored: unknown, version: number): boolean {
  return Number(dig(stored, 'version')) > version;
}

/** A storage key, and the shape of what belongs under it as `{ version, data }`. */
export interface Slot<T> {
  key: string;
  schema: z.ZodMiniType<T>;
}

/** A missing record has neither a value nor a fault. */
export interface Decoded<T> {
  value?: T;
  fault?: 'damaged' | 'newer';
}

export function decodeSlot<T>({ schema }: Slot<T>, stored: unknown, version: number): Decoded<T> {
  if (stored === undefined) return {};
  if (isNewer(stored, version)) return { fault: 'newer' };
  const parsed = schema.safeParse(
    typeof dig(stored, 'version') === 'number' ? dig(stored, 'data') : undefined,
  );
  return parsed.success ? { value: parsed.data } : { fault: 'damaged' };
}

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

  return {
    read: async (store) => {
      const [stored] = await store.get([key]);
      return isNewer(stored, version) ? empty : (schema.safeParse(stored).data ?? empty);
    },
    change: (store, edit) =>
      store.update([key], ([stored]) => {
        if (isNewer(stored, version)) {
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
