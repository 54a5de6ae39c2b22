import { expect, test } from 'vitest';
import { actingTools } from '../../tools/primitives/acting-tools.ts';
import { PRIMITIVE_NAMES } from './primitive-names.ts';

test('a map may call every tool that acts on a page', () => {
  expect(
    actingTools({})
      .map(({ name }) => name)
      .filter((name) => !PRIMITIVE_NAMES.has(name)),
  ).toEqual([]);
});
