export type Consequence = 'pay' | 'send' | 'delete';

/** `words` must stand alone. `fragments` may not: their scripts have no spaces, or join prefixes on. */
function vocabulary(words: string[], fragments: string): RegExp {
  const alternatives = (list: string): string => list.split(', ').join('|');
  return new RegExp(
    `(?<!\\p{L})(?:${words.map(alternatives).join('|')})(?!\\p{L})|${alternatives(fragments)}`,
    'u',
  );
}

// One line a language: English, German, French, Spanish, Portuguese, Italian, Dutch, Polish, Swedish, Turkish,
// Russian and Ukrainian, Indonesian, Vietnamese. The fragments are Chinese, Japanese, Korean, Arabic and Hindi.
const VOCABULARIES: [Consequence, RegExp][] = [
  [
    'pay',
    vocabulary(
      [
        'pay, buy, purchase, check ?out, donate, subscribe, transfer, withdraw, (?:order|book|upgrade) now',
        '(?:place|submit|confirm|complete|make|send) (?:\\p{L}+ )?(?:order|payment|booking|bid|money)',
        '(?:be)?zahlen, kaufen, bestellen, buchen, überweisen, spenden, abonnieren',
        'payer, acheter, commander, (?:passer|valider|confirmer) (?:la |ma |le )?(?:commande|paiement)',
        'pagar, comprar, donar, transferir, (?:realizar|confirmar|tramitar) (?:el )?(?:pedido|pago)',
        'doar, finalizar (?:a |o )?(?:compra|pedido)',
        'paga, pagare, acquista, compra, ordina ora, conferma (?:l.)?ordine',
        'betalen, betaal, kopen, afrekenen',
        'zapłać, kup, kupuję, zamawiam',
        'betala, köp',
        'öde, ödeme yap, satın al',
        'оплатить, купить, заказать, оформить заказ, сплатити, купити',
        'bayar, beli',
        'thanh toán, mua',
      ],
      '支付, 付款, 购买, 購買, 下单, 提交订单, 转账, 購入, 支払, 注文を確定, 注文する, 결제, 구매, 주문하기, 송금, ادفع, شراء, भुगतान, खरीद',
    ),
  ],
  [
    'delete',
    vocabulary(
      [
        'delete, remove, erase, destroy, discard, trash, revoke, deactivate, terminate, wipe',
        '(?:close|cancel) (?:\\p{L}+ )?(?:account|subscription|order|booking|membership)',
        'löschen, entfernen, verwerfen, kündigen',
        'supprimer, effacer, résilier',
        'eliminar, borrar, suprimir',
        'excluir, apagar, remover',
        'elimina, eliminare, rimuovi, cancella',
        'verwijderen, verwijder, wissen',
        'usuń',
        'radera, ta bort',
        'sil, kaldır',
        'удалить, видалити',
        'hapus',
        'xóa, xoá',
      ],
      '删除, 刪除, 移除, 削除, 消去, 삭제, حذف, हटाएं, हटाएँ, मिटा',
    ),
  ],
  [
    'send',
    vocabulary(
      [
        '(?:re)?send, post, publish, tweet, reply, invite, submit (?:\\p{L}+ )?(?:application|review|comment)',
        '(?:ab|ver)?senden, (?:ab)?schicken, veröffentlichen, posten',
        'envoyer, publier',
        'enviar, publicar',
        'postar',
        'invia, inviare, pubblica',
        'verzenden, versturen, verstuur, publiceren',
        'wyślij, opublikuj',
        'skicka, publicera',
        'gönder, yayınla',
        'отправить, опубликовать, надіслати',
        'kirim',
        'gửi',
      ],
      '发送, 發送, 傳送, 发布, 發佈, 送信, 投稿, 보내기, 전송, 게시하기, إرسال, أرسل, भेज',
    ),
  ],
];

/** What a control with this label evidently does that cannot be taken back. */
export function consequenceOf(label: string): Consequence | undefined {
  const words = label
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[\s_-]+/g, ' ')
    .toLowerCase();
  return VOCABULARIES.find(([, pattern]) => pattern.test(words))?.[0];
}

/** Only a whole last segment names a verb: /delete, but not /how-to-delete-files or /post/12. */
export function consequenceOfUrl({ pathname }: URL): Consequence | undefined {
  return consequenceOf(/\/([a-z]+)\/?$/i.exec(pathname)?.[1] ?? '');
}
