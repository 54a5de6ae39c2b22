import { expect, test } from 'vitest';
import { consequenceOf } from './consequence.ts';

test.each([
  ['pay', ['Pay $12', 'Place your order', 'Zahlungspflichtig bestellen', 'Оплатить', '立即购买', 'ＢＵＹ']],
  ['send', ['Send', 'Envoyer le message', '送信する', 'Gönder', 'Se\u200bnd']],
  ['delete', ['Delete_account', 'Cancel my subscription', 'LÖSCHEN', '삭제하기', 'Usuń']],
  [undefined, ['Cancel', 'Sender', 'Payload', 'Postcode', 'Sort order', 'Deleted items', 'Silver', 'Save']],
])('%s', (expected, labels) => {
  expect(labels.map(consequenceOf)).toEqual(labels.map(() => expected));
});
