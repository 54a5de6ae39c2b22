import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clipToTokens, estimateTokens } from './tokens.ts';

test('a clipped text is a start that fits and splits no character, and one that fits stays whole', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 60 }), fc.nat(100), (text, budget) => {
      const kept = clipToTokens(text, budget);
      expect([text.startsWith(kept), kept.isWellFormed()]).toEqual([true, true]);
      expect(estimateTokens(kept)).toBeLessThanOrEqual(budget);
      expect(kept === text).toBe(estimateTokens(text) <= budget);
    }),
    { seed: 1 },
  );
});
