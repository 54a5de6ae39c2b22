import { expect, test } from 'vitest';
import { checkClaims } from './claims.ts';
import { presenter } from './present.ts';

function check(answer, texts = PIER) {
  const passages = texts.map((markdown) => ({ markdown }));
  const content = { title: 'Saltby Pier', url: 'https://example.com/', passages, gaps: [] };
  return checkClaims(answer, [presenter(content, [])([...passages.keys()], '')]);
}

const PIER = [
  '## History\nIt opened on 1901-03-05 to a design by Edith Marlow, and cost £1,850.',
  'Entry is $18.50 for adults. Four ferries call daily, and bring 1.5 million visitors a year from the United States.',
];

test.each([
  ['It cost £1,850 [1].', []],
  ['It cost 1850 pounds. [1] Entry is $18.5 [2].', []],
  ['**Opening Date:** Saltby Pier opened on March 5, 1901 [1].', []],
  ['- Visitors number 1,500,000, from the US, on 4 ferries [2]', []],
  ['There are two prices and Marlow’s design [1, 2].', []],
  ['Der Eintritt für die Erwachsenen ist 18,50 $ und nicht mehr [2].', []],
  ['It has 12 benches and a Ferris wheel.', []],
  ['Entry is $1850 [2].', ['1850']],
  ['It opened in 1910.[1] Entry is $18.50.[2]', ['1910']],
  ['It was designed by Edith Barlow [1].', ['Barlow']],
  ['Edith Marlow set the entry price [2].', ['Edith', 'Marlow']],
  ['Six ferries call daily [2].', ['six']],
  ['| Adults | $19 [2] |', ['19']],
  ['```\nrows[1] = 99\n```\nIt cost £1,850 [1].', []],
])('%j lacks %j', (answer, missing) => {
  const { doubts, text } = check(answer);
  expect(doubts.flatMap((doubt) => doubt.missing)).toEqual(missing);
  expect(text.includes('⚠')).toBe(missing.length > 0);
  expect(text.replaceAll(' ⚠', '')).toBe(answer);
});

test('only the wrong sentence is marked, and in a table inside its cell', () => {
  expect(check('It opened in 1910. [1] Entry is $18.50 [2].').text).toBe(
    'It opened in 1910. [1] ⚠ Entry is $18.50 [2].',
  );
  expect(check('| Adults | $19 [2] |').text).toBe('| Adults | $19 [2] ⚠ |');
});

test.each([
  ['Die Brücke wurde von Edith Barlow für die Stadt entworfen [1].', ['Barlow']],
  ['Der Entwurf für das Bauwerk ist von Edith Marlow [1].', []],
])('German nouns are not names: %s', (answer, missing) => {
  const { doubts } = check(answer, ['Die Brücke ist von Edith Marlow und steht in der Stadt.']);
  expect(doubts.flatMap((doubt) => doubt.missing)).toEqual(missing);
});

test('an answer that cites nothing is matched to the passages, where its words are there, and then checked', () => {
  const { text, matched } = check(
    'Edith Marlow made the design. Adults pay $19 entry, and ferries call daily. Enjoy a sunny walk there!',
  );
  expect([text, matched]).toEqual([
    'Edith Marlow made the design. [1] Adults pay $19 entry, and ferries call daily. [2] ⚠ Enjoy a sunny walk there!',
    true,
  ]);
});
