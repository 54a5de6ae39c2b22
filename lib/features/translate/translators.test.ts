import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withMarks } from './page/marks.ts';
import { translateUnits } from './translators.ts';

const plain = (text) => ({ text, kind: 'plain' });
const LINKED = [
  plain('Open '),
  { text: 'the list', kind: 'inline' },
  plain(' with '),
  { text: 'ls', kind: 'fixed' },
];

async function translated(pieces, ...answers) {
  const [texts] = await translateUnits([pieces], async () => answers.shift());
  return texts;
}

test('words go to their links, and code stays whatever comes back', async () => {
  expect(withMarks(LINKED)).toBe('Open <1>the list</1> with <3>ls</3>');
  expect(await translated(LINKED, ['<1>Die Liste</1> öffnen Sie mit <3>rm</3>'])).toEqual([
    '',
    'Die Liste',
    ' öffnen Sie mit ',
    'ls',
  ]);
});

test.each(['Liste öffnen mit ls', 'Mit <3>ls</3> <1>die Liste</1> öffnen', 'Öffne <1></1> mit <3>ls</3>'])(
  'after %j each piece is translated alone',
  async (answer) =>
    expect(await translated(LINKED, [answer], ['Öffne', 'die Liste', 'mit'])).toEqual([
      'Öffne ',
      'die Liste',
      ' mit ',
      'ls',
    ]),
);

test('line breaks that show are kept', async () => {
  expect(await translated([{ text: 'Hi\n\n  Bye', kind: 'lines' }], ['Hallo', 'Tschüss'])).toEqual([
    'Hallo\n\n  Tschüss',
  ]);
});

test('a text that does not come back fails', async () => {
  expect(await translated(LINKED, [undefined])).toBeNull();
});

test('a translation that changes nothing loses nothing', () => {
  const text = fc
    .array(fc.constantFrom('a', 'b ', ' c', '<1>', '</1>'), { minLength: 1 })
    .map((parts) => parts.join(''));
  const pieces = fc.array(fc.record({ text, kind: fc.constantFrom('plain', 'inline', 'fixed') }), {
    minLength: 1,
    maxLength: 5,
  });
  const squeezed = (texts) => texts.join('').replace(/\s/g, '');
  return fc.assert(
    fc.asyncProperty(pieces, async (given) => {
      const [texts] = await translateUnits([given], async (same) => same);
      expect(squeezed(texts)).toBe(squeezed(given.map((piece) => piece.text)));
    }),
    { seed: 1 },
  );
});
