import { expect, test } from 'vitest';
import { catalog } from './strings.ts';

const EXTENSION_ONLY = [
  '../../components/features/bridge/strings.ts',
  '../../components/features/compare/strings.ts',
  '../../components/features/preferences/strings.ts',
  '../../components/features/recall/strings.ts',
  '../../components/features/translate/strings.ts',
  '../../components/features/write/strings.ts',
  '../../components/features/mcp/strings.ts',
  '../../components/features/meaning/strings.ts',
  '../../components/strings/overlay.ts',
  '../../components/features/reports/strings.ts',
  '../../components/features/routines/strings.ts',
  '../../components/features/workspace/strings.ts',
];

const sections = Object.entries(
  import.meta.glob(
    ['../../components/strings/*.ts', '../../components/features/*/strings.ts', '!**/use-strings.ts'],
    { eager: true },
  ),
);

test('the catalog has every section that a widget can show, and no two of them share a key', () => {
  const shown = sections.flatMap(([file, exports]) =>
    EXTENSION_ONLY.includes(file) ? [] : Object.values(exports),
  );
  expect(shown.flatMap(Object.keys).sort()).toEqual(Object.keys(catalog).sort());
});
