import { describe, expect, it } from 'vitest';
import { findCited } from './citations.ts';
import { excerpt } from './excerpt.ts';
import { passageLink } from './passage-link.ts';

const link = (passage, url = 'https://example.com/a') => passageLink({ url, title: '', passage });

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

  it('links to a passage by a text fragment, in which its text stays text', () => {
    expect(link({ markdown: '## Salt, pepper & [co-op](/x)' })).toBe(
      'https://example.com/a#:~:text=Salt%2C%20pepper%20%26%20co%2Dop',
    );
    expect(link({ markdown: '- One\n- Two\n- Three' }, 'https://example.com/#/list:~:text=old')).toBe(
      'https://example.com/#/list:~:text=One,Three',
    );
  });

  it('links to the page of a PDF and the moment of a video, and never off the web', () => {
    expect(link({ markdown: 'x', page: 3 })).toBe('https://example.com/a#page=3');
    expect(link({ markdown: 'x', seconds: 61.5 })).toBe('https://example.com/a#t=61');
    expect(link({ markdown: 'x' }, 'javascript:alert(1)')).toBeUndefined();
  });
});
