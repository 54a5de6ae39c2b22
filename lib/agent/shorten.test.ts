import { expect, test } from 'vitest';
import { withoutOldStates } from './shorten.ts';

test('a new outline drops earlier states, but not the changes that its own step made', () => {
  const result = (step, whole) => ({
    type: 'tool',
    step,
    result: { text: 'x'.repeat(900), state: { whole, gist: '' } },
  });
  const parts = [result(0, true), result(1, false), result(2, true), result(2, false), result(2, true)];
  const [shortened] = withoutOldStates([{ role: 'assistant', parts }]);
  expect(shortened.parts.map((part, at) => part === parts[at])).toEqual([false, false, false, true, true]);
});
