import { expect, test } from 'vitest';
import { changesSince, seenWhole } from './changes.ts';

const page = (lines: string[], near = lines, partial = false) => ({
  wide: lines.join('\n'),
  outline: near.join('\n'),
  partial,
});
const rows = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, at) => `[ab${from + at}] link "${from + at}"`);

test('lines are new, altered or gone, and a move of the focus is no change', () => {
  const before = page(['[ab1] textbox "A" focused', '[ab2] checkbox "B"', '"Empty"', '[ab3] button "C"']);
  const now = page([
    '[ab1] textbox "A"',
    '[ab2] checkbox "B" checked',
    '[ab3] button "C" focused',
    '"Saved"',
  ]);
  expect(changesSince(seenWhole(before), now).lines).toEqual([
    '- "Empty"',
    '~ [ab2] checkbox "B" checked',
    '  [ab3] button "C"',
    '+ "Saved"',
  ]);
});

test('a change out of view is told', () => {
  const all = rows(0, 9);
  const { lines } = changesSince(
    seenWhole(page(all, all.slice(6))),
    page(['"Fill in a name"', ...all], all.slice(6)),
  );
  expect(lines).toEqual(['+ "Fill in a name"']);
});

test('scrolling a very long page brings lines into view, and takes none away', () => {
  const before = page(rows(0, 9), rows(3, 6), true);
  expect(changesSince(seenWhole(before), page(rows(2, 11), rows(5, 8), true))).toMatchObject({
    lines: [],
    nowInView: rows(6, 8),
  });
});
