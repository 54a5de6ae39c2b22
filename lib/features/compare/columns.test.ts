import { expect, test } from 'vitest';
import { columnsOf } from './columns.ts';

test.each([
  ['Compare the price, weight and warranty.', ['price', 'weight', 'warranty']],
  ['For each:\n- Price\n2. Who makes it?', ['Price', 'Who makes it?']],
  ['Is it in stock? When does it ship?', ['Is it in stock?', 'When does it ship?']],
  ['Say whether a child could use it, and why', ['Say whether a child could use it, and why']],
])('%j has the columns %j', (prompt, columns) => expect(columnsOf(prompt)).toEqual(columns));
