import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { createMemoryStore } from './memory-store.ts';
import { versionedRecord } from './versions.ts';

const walks = versionedRecord({
  key: 'walks',
  version: 1,
  holds: 'walks',
  schema: z.object({ places: z.array(z.string()) }),
  empty: { places: [] },
});
const addMull = ({ places }) => ({ places: [...places, 'Mull'] });

async function holding(stored) {
  const store = createMemoryStore();
  await store.set({ walks: stored });
  return store;
}

test('changes build on each other, and are stored with the version', async () => {
  const store = createMemoryStore();
  await Promise.all([walks.change(store, addMull), walks.change(store, addMull)]);
  expect(await store.get(await store.keys(''))).toEqual([{ version: 1, places: ['Mull', 'Mull'] }]);
  expect(await walks.read(store)).toEqual({ places: ['Mull', 'Mull'] });
});

test('a newer record is neither read nor replaced', async () => {
  const newer = { version: 2, places: ['Iona'] };
  const store = await holding(newer);
  expect(await walks.read(store)).toEqual({ places: [] });
  await expect(walks.change(store, addMull)).rejects.toThrow('A newer Sidelong stored these walks');
  expect(await store.get(['walks'])).toEqual([newer]);
});

test('whatever else is stored reads as empty, and outlives a change', () =>
  fc.assert(
    fc.asyncProperty(fc.jsonValue(), async (stored) => {
      const store = await holding(stored);
      expect(await walks.read(store)).toEqual({ places: [] });
      await walks.change(store, addMull);
      expect(await walks.read(store)).toEqual({ places: ['Mull'] });
      expect(JSON.stringify(await store.get(['damaged:walks']))).toBe(JSON.stringify([stored]));
    }),
    { seed: 11 },
  ));
