import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scrubber } from './secrets.ts';

const scrub = (path: string, text: string, headers = {}) =>
  scrubber(new URL(path, 'https://a.example'), headers)(text);

test.each([
  ['/s/0123456789abcdef/mcp', '0123456789abcdef', '[redacted]'],
  ['/s/0123456789abcde/mcp', '0123456789abcde', '0123456789abcde'],
  ['/mcp?k=0123456789abcdef', '0123456789abcdef', '[redacted]'],
  ['/mcp?apiKey=12345678', '12345678', '[redacted]'],
  ['/mcp?apiKey=1234567', '1234567', '1234567'],
  ['/streamable?features=database', 'A streamable database', 'A streamable database'],
  ['/mcp?token=100%25sure%zz', '100%25sure%zz', '[redacted]'],
])('at %s, "%s" becomes "%s"', (path, text, expected) => {
  expect(scrub(path, text)).toBe(expected);
});

test('a header value is removed from 8 characters on', () => {
  expect(scrub('/mcp', '1234567 abcdefgh', { a: '1234567', b: 'abcdefgh' })).toBe('1234567 [redacted]');
});

test('a key that holds another goes whole', () => {
  expect(scrub('/mcp?key=12345678-and-more', '12345678-and-more', { 'x-id': '12345678' })).toBe('[redacted]');
});

test('no key survives being quoted as it was sent, as it was read, or in JSON', () =>
  fc.assert(
    fc.property(fc.stringMatching(/^[!-~]{16,40}$/), (key) => {
      const query = new URLSearchParams({ key });
      for (const [path, headers, sent] of [
        [`/${encodeURIComponent(key)}/mcp`, {}, encodeURIComponent(key)],
        [`/mcp?${query}`, {}, String(query).slice('key='.length)],
        ['/mcp', { authorization: `Bearer ${key}` }, `Bearer ${key}`],
      ]) {
        expect(scrub(path, `${sent} ${key} ${JSON.stringify(key)}`, headers)).toBe(
          '[redacted] [redacted] "[redacted]"',
        );
      }
    }),
    { seed: 9 },
  ));
