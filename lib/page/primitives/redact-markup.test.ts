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
