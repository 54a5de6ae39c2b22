import * as z from 'zod/mini';
import { type Failure, SidelongError } from '../base/failure.ts';
import { validate } from '../base/validate.ts';
import type { KeyValueStore } from './key-value-store.ts';
import { SETTINGS_VERSION, type Settings, settingsShape } from './settings.ts';
import { isNewer } from './versions.ts';

export interface SettingsStore {
  read(): Promise<Settings>;
  /** A field set to null goes back to its default. Stored fields that this version does not know are kept. */
  update(fields: Fields): Promise<void>;
  key(provider: string): Promise<string | undefined>;
  /** An empty key deletes the saved one. */
  saveKey(provider: string, key: string): Promise<void>;
}

type Fields = Record<string, unknown>;

function asFields(value: unknown): Fields {
  return value && typeof value === 'object' ? { ...value } : {};
}

function without(fields: Fields, names: PropertyKey[]): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name)));
}

/** `more` gives the fields that features add. */
export function createSettingsStore(
  store: KeyValueStore,
  notify: (notice: Failure) => void,
  more: () => z.core.$ZodShape = () => ({}),
): SettingsStore {
  const shape = (): z.core.$ZodShape => ({ ...more(), ...settingsShape });
  let told = '';

  async function read(): Promise<Settings> {
    const stored = asFields((await store.get(['settings']))[0]);
    const settingsSchema = z.object(shape()) as z.ZodMiniType as z.ZodMiniType<Settings>;
    const { data, error } = settingsSchema.safeParse(stored);
    if (data) return data;
    const message = error.issues.map(({ path }) => path.join('.')).join(', ');
    if (message !== told) notify({ code: 'settings_invalid', message });
    told = message;
    // One bad field must not cost the user the others.
    const broken = error.issues.flatMap(({ path }) => path.slice(0, 1));
    return settingsSchema.parse(without(stored, broken));
  }

  async function update(fields: Fields): Promise<void> {
    const cleared = Object.keys(fields).filter((name) => fields[name] === null);
    validate(z.strictObject(shape()), without(fields, cleared), 'settings');
    await store.update(['settings'], ([value]) => {
      const stored = asFields(value);
      if (isNewer(stored, SETTINGS_VERSION)) {
        throw new SidelongError(
          'settings_newer',
          'A newer Sidelong stored these settings. Update to change them.',
        );
      }
      return { settings: { ...without({ ...stored, ...fields }, cleared), version: SETTINGS_VERSION } };
    });
  }

  return {
    read,
    update,
    key: async (provider) => {
      const key = asFields((await store.get(['keys']))[0])[provider];
      return typeof key === 'string' && key ? key : undefined;
    },
    saveKey: (provider, key) =>
      store.update(['keys'], ([value]) => {
        const others = without(asFields(value), [provider]);
        return { keys: key.trim() ? { ...others, [provider]: key.trim() } : others };
      }),
  };
}
