import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UNTRUSTED_CLOSE, wrapUntrusted } from '../../../base/untrusted.ts';
import { sendOutput, sendSession, sendText } from './items.ts';

function channelOf(maxBytes: number) {
  const sent = [];
  const send = (event) => {
    expect(Buffer.byteLength(JSON.stringify(event))).toBeLessThanOrEqual(maxBytes);
    sent.push(event);
  };
  return { maxBytes, send, sent };
}

test('text of any script goes whole, in messages that fit', () => {
  const unit = fc.constantFrom('a', '"', '\u0001', '潮', '🌊');
  fc.assert(
    fc.property(fc.string({ unit, minLength: 1 }), fc.integer({ min: 1, max: 400 }), (words, times) => {
      const channel = channelOf(2000);
      sendText(channel, words.repeat(times));
      const pieces = channel.sent.map(({ item }) => item.content[0].text);
      expect(pieces.join('')).toBe(words.repeat(times));
      expect(pieces.every((piece) => piece.isWellFormed())).toBe(true);
    }),
    { seed: 8, numRuns: 50 },
  );
});

test('a result that is cut says so, outside its untrusted wrapping', () => {
  const channel = channelOf(4000);
  sendOutput(channel, 'call_1', wrapUntrusted('潮'.repeat(5000)));
  expect(channel.sent).toHaveLength(1);
  expect(channel.sent[0].item.output).toContain(`潮${UNTRUSTED_CLOSE}\n(Cut to fit.`);
});

test('a tool too large for the channel is left out, and the others are kept', () => {
  const channel = channelOf(4000);
  const tools = [10, 5000, 10].map((size, at) => ({ name: `t${at}`, description: 'x'.repeat(size) }));
  expect(sendSession(channel, { type: 'realtime' }, tools)).toBe(2);
  expect(channel.sent[0].session.tools.map(({ name }) => name)).toEqual(['t0', 't2']);
});
