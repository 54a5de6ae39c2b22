import { expect, test } from 'vitest';
import { changesBetween, numberIn } from './changes.ts';

const MONDAY = new Date(2031, 2, 3, 9, 0).getTime();
const TUESDAY = new Date(2031, 2, 4, 14, 15).getTime();
const between = (before, now) =>
  changesBetween({ at: MONDAY, lines: before }, { at: TUESDAY, lines: now }, true);

test.each([
  [
    ['Rope · £4', 'Oar · £9'],
    ['Oar · £9', 'Rope · £4'],
  ],
  [
    ['1. Rope', '2. Oar'],
    ['1. Oar', '2. Rope'],
  ],
  [['Rope · 5 minutes ago'], ['Rope · yesterday']],
  [['Open. It is 9:00 AM'], ['Open. It is 2:15 PM']],
  [['Monday, March 3, 2031'], ['Tuesday, March 4, 2031']],
  [['Open, as of 2031-03-02 23:40'], ['Open, as of 2031-03-04 11:02']],
  [['Ends in 2h 10m'], ['Ends in 1h 5m']],
])('%j to %j is no change', (before, now) =>
  expect(between(before, now)).toEqual({ added: [], removed: [] }),
);

test.each([
  ['Opens at 9:30', 'Opens at 10:30'],
  ['Opens at 9:00', 'Opens at 11:00'],
  ['Due 2031-04-01', 'Due 2031-04-08'],
  ['Price list as of 1 January 2031', 'Price list as of 4 March 2031'],
  ['Rope · £4 · 5 minutes ago', 'Rope · £5 · 6 minutes ago'],
  ['LH1 · 7h 30m · $400', 'LH1 · 14h 05m · $400'],
  ['12 · Widgets', '0 · Widgets'],
  ['Ships in 2 days', 'Ships in 9 days'],
])('%j to %j is one', (before, now) =>
  expect(between([before], [now])).toEqual({ added: [now], removed: [before] }),
);

test('a second line like the first is new', () => {
  expect(between(['Taxi · 12'], ['Taxi · 12', 'Taxi · 12']).added).toEqual(['Taxi · 12']);
});

test.each([
  ['$1,299.00', 1299],
  ['1.299 €', 1299],
  ['1 299,50 €', 1299.5],
  ['£20 £18.50', 18.5],
  ['2 for $5', 5],
  ['$19.99 + $4.99 shipping', 19.99],
  ['$49.99 Save $10', 49.99],
  ['Now $15 Was $20', 15],
  ['R$ 1.299', 1299],
  ['1.299 kr', 1299],
  ['1.299 Kč', 1299],
  ['$5.2k', 5200],
  ['$1.2M', 1_200_000],
  ['5.2kg', 5.2],
  ['$5 or $9', undefined],
  ['−3.5 °C', -3.5],
  ['14 left, 3 minutes ago', 14],
  ['3 of 12', undefined],
])('the number in %j is %j', (text, number) => expect(numberIn({ at: MONDAY, lines: [text] })).toBe(number));
