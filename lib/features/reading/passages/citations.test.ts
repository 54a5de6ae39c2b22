import { describe, expect, it } from 'vitest';
import { findCited } from './citations.ts';
import { excerpt } from './excerpt.ts';

describe('citations', () => {
  it('finds only numbers that were sent', () => {
    const passages = Array.from({ length: 200 }, (_, i) => ({ markdown: `Line ${i + 1}` }));
    const reading = excerpt(
      { title: 'T', url: 'https://example.com/', passages, gaps: [] },
      { budgetTokens: 400, earlier: [] },
    );
    expect(findCited([{ text: '[150] Not a reading' }, reading], 2)?.passage.markdown).toBe('Line 2');
    expect(findCited([{ text: '[150] Not a reading' }, reading], 150)).toBeUndefined();
  });
});
