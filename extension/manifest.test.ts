import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { manifest } from './manifest.ts';

test('the privacy statement gives a reason for each permission', () => {
  const statement = readFileSync('docs/reference/privacy.md', 'utf8');
  const { permissions, host_permissions } = manifest('background.js');
  expect([...permissions, ...host_permissions].filter((name) => !statement.includes(`\`${name}\``))).toEqual(
    [],
  );
});
