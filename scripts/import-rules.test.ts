import { expect, test } from 'vitest';
import { importFaults } from './import-rules.ts';

const faultsOf = (...pairs: string[]) =>
  importFaults(pairs.map((pair) => ({ from: pair.split(' ')[0], to: pair.split(' ')[1] })));

test('imports that run one way pass', () => {
  expect(
    faultsOf(
      'lib/host/a.ts lib/base/b.ts',
      'lib/features/x/a.ts lib/features/y/index.ts',
      'components/features/x/a.ts lib/features/x/deep/b.ts',
      'widget/a.ts components/features/x/a.ts',
    ),
  ).toEqual([]);
});

test.for([
  [/lib\/base\/ may not import from lib\/host/, 'lib/base/a.ts lib/host/b.ts'],
  [/widget\/ may not import from extension/, 'widget/a.ts extension/b.ts'],
  [/cli\/ may not import from components/, 'cli/a.ts components/b.ts'],
  [/core may not import a feature/, 'components/chat/a.ts lib/features/x/index.ts'],
  [/use y through its index/, 'lib/features/x/a.ts lib/features/y/b.ts'],
  [/import each other/, 'lib/page/a.ts lib/page/locate/b.ts', 'lib/page/locate/c.ts lib/page/d.ts'],
  [/import each other/, 'cli/a/1.ts cli/b/1.ts', 'cli/b/2.ts cli/c/1.ts', 'cli/c/2.ts cli/a/2.ts'],
  [/import each other/, 'cli/a/x/1.ts cli/b/x/1.ts', 'cli/b/y/1.ts cli/a/y/1.ts'],
])('%s is refused: %s', ([fault, ...pairs]) => {
  expect(faultsOf(...pairs)).toContainEqual(expect.stringMatching(fault));
});
