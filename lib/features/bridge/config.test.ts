import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loopbackUrl } from './config.ts';

test('localhost is dialled at the address that the bridge holds, and never at ::1', () => {
  expect(loopbackUrl('ws://localhost:17345').href).toBe('ws://127.0.0.1:17345/extension');
});

test('a path cannot name another host', () => {
  expect(loopbackUrl('ws://localhost//a.example/extension').hostname).toBe('127.0.0.1');
});

test('whatever is typed, it is refused or dialled on this computer', () => {
  const piece = fc.constantFrom(
    'localhost',
    '127.0.0.1',
    'a.example',
    ':17345',
    '/',
    '//',
    '\\',
    '@',
    '#',
    '?',
    '.',
    '..',
  );
  fc.assert(
    fc.property(
      fc.string({ unit: piece, maxLength: 5 }),
      fc.constantFrom('', 'localhost', '127.0.0.1:9'),
      (rest, host) => {
        let url: URL;
        try {
          url = loopbackUrl(`ws://${host}${rest}`);
        } catch (error) {
          return void expect(error.code).toBe('invalid_input');
        }
        expect([url.protocol, url.hostname]).toEqual(['ws:', '127.0.0.1']);
      },
    ),
    { seed: 8, numRuns: 1000 },
  );
});
