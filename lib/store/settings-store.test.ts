import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { toolbarSettings } from '../../extension/features/toolbar/feature.ts';
import { voiceSchema } from '../features/voice/options-schema.ts';
import { createMemoryStore } from './memory-store.ts';
import { createSettingsStore } from './settings-store.ts';

async function over(entries = {}) {
  const store = createMemoryStore();
  await store.set(entries);
  const notices = [];
  const raw = async (key) => (await store.get([key]))[0];
  return {
    settings: createSettingsStore(
      store,
      (notice) => notices.push(notice),
      () => ({ ...toolbarSettings, voice: z.optional(voiceSchema) }),
    ),
    notices,
    raw,
  };
}

test.each([undefined, null, 'text', {}, { version: 1 }])('stored %j gives the defaults', async (stored) => {
  const { settings, notices } = await over({ settings: stored });
  expect(await settings.read()).toMatchObject({ theme: 'system', toolbarOpens: 'panel' });
  expect(notices).toEqual([]);
});

test('an invalid field takes its default and is named once, and the others hold', async () => {
  const { settings, notices } = await over({ settings: { theme: 'dark', model: { id: 7 } } });
  await settings.read();
  const { theme, model } = await settings.read();
  expect([theme, model]).toEqual(['dark', undefined]);
  expect(notices).toEqual([{ code: 'settings_invalid', message: 'model.id' }]);
});

test('an update keeps unknown fields, clears null ones, and stores the version', async () => {
  const { settings, raw } = await over({ settings: { later: { a: 1 }, toolbarOpens: 'popup' } });
  await settings.update({ theme: 'dark', toolbarOpens: null });
  expect(await raw('settings')).toEqual({ version: 1, later: { a: 1 }, theme: 'dark' });
});

test('a bad update, or one over newer settings, is refused and changes nothing', async () => {
  const { settings, raw } = await over({ settings: { version: 2 } });
  await expect(settings.update({ theme: 'pink' })).rejects.toThrow('theme: expected "system"');
  await expect(settings.update({ colour: 'pink' })).rejects.toThrow('unknown colour');
  await expect(settings.update({ theme: 'dark' })).rejects.toThrow('newer');
  expect(await raw('settings')).toEqual({ version: 2 });
});

test('keys are stored apart, by provider, and an empty one deletes', async () => {
  const { settings, raw } = await over();
  await Promise.all([settings.saveKey('a', ' one\n'), settings.saveKey('b', 'two')]);
  expect(await raw('keys')).toEqual({ a: 'one', b: 'two' });
  await settings.saveKey('a', '');
  expect([await settings.key('a'), await settings.key('b'), await settings.key('toString')]).toEqual([
    undefined,
    'two',
    undefined,
  ]);
  expect(await raw('settings')).toBeUndefined();
});

test('no value of any other field costs the theme', () =>
  fc.assert(
    fc.asyncProperty(
      fc.dictionary(
        fc.constantFrom('model', 'connections', 'toolbarOpens', 'neverRead', 'voice'),
        fc.jsonValue(),
      ),
      async (fields) => {
        const { settings } = await over({ settings: { ...fields, theme: 'dark' } });
        expect((await settings.read()).theme).toBe('dark');
      },
    ),
    { seed: 2 },
  ));
