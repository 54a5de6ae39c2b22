import { expect, test } from 'vitest';
import { words } from './terms.ts';

test('a word is cut the same way whatever else the text holds', () => {
  expect(words('iPhone을 샀다')).toEqual(['iphone', '을', '샀다']);
  expect(words('iPhone을 샀다, 5km 東京')).toEqual(['iphone', '을', '샀다', '5km', '東京']);
});
