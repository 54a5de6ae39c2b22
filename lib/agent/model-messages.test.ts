import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toExchanges } from './model-messages.ts';

const part = fc.oneof(
  fc.record({ type: fc.constantFrom('text', 'reasoning'), step: fc.nat(2), text: fc.string() }),
  fc.record({
    type: fc.constant('tool'),
    step: fc.nat(2),
    id: fc.uuid(),
    name: fc.string({ unit: 'binary', minLength: 1, maxLength: 80 }),
    arguments: fc.string(),
    prefetched: fc.boolean(),
    result: fc.option(fc.record({ text: fc.string() }), { nil: undefined, freq: 2 }),
  }),
);
const message = fc.oneof(
  fc.record({ role: fc.constant('user'), text: fc.string(), page: fc.record({ url: fc.webUrl() }) }),
  fc.record({ role: fc.constant('assistant'), parts: fc.array(part) }),
);

test('wherever a transcript was cut short, each call has a name that providers take, and its one result', () => {
  fc.assert(
    fc.property(fc.array(message), fc.boolean(), (messages, withTools) => {
      const awaited = [];
      for (const sent of toExchanges(messages, { model: { provider: 'custom' }, withTools }).flat()) {
        expect(awaited.shift()).toBe(sent.callId);
        if (sent.role === 'user') expect(sent.text).not.toBe('');
        for (const { id, name } of sent.toolCalls ?? []) {
          expect([withTools, /^[\w-]{1,64}$/.test(name)]).toEqual([true, true]);
          awaited.push(id);
        }
      }
      expect(awaited).toEqual([]);
    }),
    { seed: 1 },
  );
});
