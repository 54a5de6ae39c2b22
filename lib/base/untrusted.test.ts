import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wrapUntrusted } from './untrusted.ts';

const PIECES = [
  '<',
  '</',
  '/',
  ' ',
  '\n',
  'un',
  'trusted',
  'UNTRUSTED',
  '>',
  '|',
  'im_end',
  '\u200b',
  '\u{e0041}',
  '＜',
];
const forgery = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => pieces.join(''));

test('no text opens or closes the wrapping, or keeps a role token or a hidden character', () => {
  fc.assert(
    fc.property(forgery, (text) => {
      const wrapped = wrapUntrusted(text).normalize('NFKC');
      expect(wrapped.match(/<[\s/]*untrusted/gi)).toEqual(['<untrusted', '</untrusted']);
      expect(wrapped).not.toMatch(/<\|\S|\p{Cf}/u);
    }),
    { seed: 1, numRuns: 5000 },
  );
});
