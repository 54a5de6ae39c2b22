import { expect, test } from 'vitest';
import { withGesture } from './fold.ts';

test.each([
  ['at the end of a text', 'Dear all\n', ['Dear all\n']],
  ['in the middle of a text', 'Dear\n all', ['Dear\n all']],
  ['that sent the text', 'Two\nlines pasted', ['Dear all', 'Enter', 'Two\nlines pasted']],
  ['that sent the text, which is then pasted again', 'Dear all', ['Dear all', 'Enter', 'Dear all']],
])('Enter %s', (_, value, left) => {
  const steps = [
    { kind: 'type', value: 'Dear all' },
    { kind: 'key', key: 'Enter' },
    { kind: 'type', value },
  ].reduce((all, gesture) => withGesture(all, gesture, 'box'), []);
  expect(steps.map(({ gesture }) => gesture.value ?? gesture.key)).toEqual(left);
});
