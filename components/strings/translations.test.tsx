import { expect, test } from 'vitest';
import { translationFor } from './translations.ts';

const LANGUAGES = ['de', 'es', 'fr', 'pt', 'ja', 'zh', 'ar'];
/** The widget's own section shows before a catalog can load. */
const UNTRANSLATED = /features\/(bridge|mcp|reports|routines|teach|workspace)\/|widget\.ts/;
const KEPT = ['title', 'voiceBadge', 'pageToolPrompt'];

const sections = import.meta.glob(
  ['./*.ts', '../features/*/strings.ts', '!./{use-strings,translations}.ts'],
  {
    eager: true,
  },
);
const english = Object.entries(sections)
  .flatMap(([file, exports]) => (UNTRANSLATED.test(file) ? [] : Object.values(exports)))
  .flatMap(Object.entries)
  .filter(([key]) => !KEPT.includes(key));

const slotsOf = (entries) =>
  Object.fromEntries(entries.map(([key, text]) => [key, [...new Set(text.match(/\{\w+\}/g))].sort()]));

test.each(LANGUAGES)('%s has every entry, with its slots', async (language) => {
  const entries = Object.entries(await translationFor(language));
  expect(slotsOf(entries.filter(([key]) => !key.startsWith('cause_')))).toEqual(slotsOf(english));
});

test('a region finds its language, and an unknown language has no catalog', async () => {
  expect(await translationFor('PT_br')).toBe(await translationFor('pt'));
  expect(await translationFor('fi')).toBeUndefined();
});
