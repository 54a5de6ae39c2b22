import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import pkg from '../package.json' with { type: 'json' };
import { splitWllama } from './ship-wllama.ts';

const source = readFileSync(new URL('../node_modules/@wllama/wllama/esm/index.js', import.meta.url), 'utf8');
const pinned = pkg.devDependencies['@wllama/wllama'];

test('the pinned version loses its inline workers and its CDN', () => {
  const { module, workers } = splitWllama(source, pinned);
  expect(module).not.toMatch(/ENVIRONMENT_IS_PTHREAD|jsdelivr/);
  expect(workers).not.toEqual({});
  for (const code of Object.values(workers)) expect(code).toContain('ENVIRONMENT_IS_PTHREAD');
});

test('another version, or changed insides, fails the build', () => {
  expect(() => splitWllama(source, '99.0.0')).toThrow(`wllama is 99.0.0, not ${pinned}`);
  expect(() => splitWllama(source.replace('(completeCode)', '(code)'), pinned)).toThrow('exactly one');
});
