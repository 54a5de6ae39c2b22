import { expect, test } from 'vitest';
import { soundsConsequential } from './named-consequence.ts';

test('a name counts by any of its words, unless it only looks', () => {
  const risky = ['mail.delete', 'cart_item_remove', 'find_and_purchase', 'placeOrder', 'delete-list'];
  const plain = ['get_post', 'list_deleted', 'card.add', 'readReply', 'sender.info'];
  expect([...risky, ...plain].filter(soundsConsequential)).toEqual(risky);
});
