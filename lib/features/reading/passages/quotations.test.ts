import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { excerpt } from './excerpt.ts';
import { unsupportedQuotations } from './quotations.ts';

const passages = [
  'The mayor said the [new bridge](https://example.com/b) won’t open before May,[7] whatever it costs.',
  '## Work resumes on Monday',
  '新しい橋は五月まで開通しないと市長は述べた。',
].map((markdown) => ({ markdown }));
const { text } = excerpt(
  { title: 'News', url: 'https://example.com/', passages, gaps: [] },
  { budgetTokens: 999, earlier: [] },
);

describe('checking quotations', () => {
  it.each([
    'She said "The new bridge won\'t open before May." [1]',
    '“the **new bridge** … before May, whatever it costs”',
    '"[t]he new bridge won’t open [to cars] before May"',
    '"whatever it costs. Work resumes on Monday"',
    '> The mayor said the new bridge won’t open [1]',
    '「新しい橋は五月まで開通しない」',
    'A so-called "white elephant" project.',
    'A 5" pipe is not the same as a 7" pipe.',
    '> Note that this is my own remark.',
    'Run `echo "this is not a quotation"`.\n```\nsay("nor is this one at all")\n```',
  ])('accepts %s', (answer) => {
    expect(unsupportedQuotations(answer, [text])).toEqual([]);
  });

  it.each([
    ['She said "the new bridge will open before May" [1].', 'the new bridge will open before May'],
    ['“before May … the new bridge”', 'before May … the new bridge'],
    ['> The bridge is cancelled for good. [1]', 'The bridge is cancelled for good.'],
    ['„Die Brücke bleibt für immer zu“', 'Die Brücke bleibt für immer zu'],
    ['「新しい橋は六月に開通する」', '新しい橋は六月に開通する'],
  ])('flags %s', (answer, quotation) => {
    expect(unsupportedQuotations(answer, [text])).toEqual([quotation]);
  });
});

it('passes any run of a source’s words, and flags it once a word is changed', () => {
  const sentence = fc.array(fc.stringMatching(/^[a-mé]{1,8}[,.!]?$/), { minLength: 4, maxLength: 20 });
  fc.assert(
    fc.property(sentence, sentence, sentence, (before, quoted, after) => {
      const source = [...before, ...quoted, ...after].join(' ');
      const flagged = (words) => unsupportedQuotations(`It says “${words.join(' ')}” [1].`, [source]);
      expect(flagged(quoted)).toEqual([]);
      expect(flagged(quoted.with(1, 'zzz'))).toHaveLength(1);
    }),
    { seed: 1 },
  );
});
