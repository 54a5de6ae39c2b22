import { expect, test } from 'vitest';
import { catalog } from './index.ts';

const sections = Object.values(
  import.meta.glob(['./*.ts', '!./index.ts', '!./use-strings.ts'], { eager: true }),
).flatMap(Object.values);

test('the catalog has every section, and no two sections share a key', () => {
  expect(sections.flatMap(Object.keys).sort()).toEqual(Object.keys(catalog).sort());
});
