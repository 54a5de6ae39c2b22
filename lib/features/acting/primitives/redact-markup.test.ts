import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redactMarkup } from './redact-markup.ts';

test.each([
  '<INPUT title="a>b" VALUE=s3cret TYPE=Password>',
  "<input name='user[password]' value='s3cret'/>",
  '<input type=hidden name=cardNumber value=s3cret>',
  '<label for=x><b>Kartennummer</b></label><input id=x value=s3cret>',
  '<label>CVC <input value=s3cret></label>',
  '<select autocomplete="billing cc-exp-year"><option selected>s3cret</select>',
  '<textarea name=passphrase>s3cret',
])('%s is emptied', (markup) => {
  expect(redactMarkup(markup)).not.toContain('s3cret');
});

test('a field that holds a card number is emptied whatever it is called', () => {
  expect(redactMarkup('<input name=f1 value="4242 4242 4242 4242">')).toBe('<input name="f1">');
});

test('all else stays byte for byte', () => {
  const markup = `<input  name=passenger value=O'Neil><input type=checkbox name=show_password value=1>
    <textarea placeholder="Enter a title for this card">x</textarea><input name=pin_code value=1><p>password`;
  expect(redactMarkup(markup)).toBe(markup);
});

test.each(['<input ', '<input a="', '<label>', '<select>', '<label><'])(
  'a flood of %s is got through',
  (piece) => {
    const markup = piece.repeat(200_000);
    expect(redactMarkup(markup)).toHaveLength(markup.length);
  },
);

test('a password field is emptied however its tag is written, and the markup around it stays', () => {
  const around = fc.array(
    fc.constantFrom('<p>', '</p>', 'a > b', '"', '<input name="q" value="tea">', '<br/>'),
    { maxLength: 4 },
  );
  const attributes = fc.shuffledSubarray(
    [
      ['TYPE', 'password'],
      ['value', 'hunter22'],
      ['class', 'x'],
    ],
    { minLength: 3 },
  );
  const spelling = fc.tuple(
    fc.constantFrom('"', "'", ''),
    fc.constantFrom('=', ' = '),
    fc.constantFrom(' ', '\n\t'),
  );
  fc.assert(
    fc.property(around, around, attributes, spelling, (before, after, pairs, [quote, equals, gap]) => {
      const field = `<INPUT${pairs.map(([name, value]) => gap + name + equals + quote + value + quote).join('')}>`;
      expect(redactMarkup([...before, field, ...after].join(''))).toBe(
        [...before, '<input type="password">', ...after].join(''),
      );
    }),
    { seed: 11, numRuns: 200 },
  );
});
