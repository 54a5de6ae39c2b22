import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { Floor } from './floor.ts';

function start() {
  vi.useFakeTimers();
  const sent = [];
  const floor = new Floor({ maxBytes: 1e6, send: (event) => sent.push(event) });
  return { floor, sent, types: () => sent.map(({ type }) => type) };
}

afterEach(() => vi.useRealTimers());

test('a request waits for the cancelled response to end, and several become one', () => {
  const { floor, types } = start();
  floor.responseStarted();
  floor.interrupt();
  floor.request();
  floor.request();
  expect(types()).toEqual(['response.cancel', 'output_audio_buffer.clear']);
  floor.responseEnded();
  floor.responseStarted();
  floor.responseEnded();
  expect(types().slice(2)).toEqual(['response.create']);
});

test('nothing is requested over the user, whose own response then covers it', () => {
  const { floor, sent } = start();
  floor.speechStarted();
  floor.request();
  floor.speechStopped();
  floor.responseStarted();
  floor.responseEnded();
  vi.runAllTimers();
  expect(sent).toEqual([]);
});

test('a request is made after all if the user’s speech gets no response', () => {
  const { floor, types } = start();
  floor.speechStarted();
  floor.request();
  floor.speechStopped();
  vi.runAllTimers();
  expect(types()).toEqual(['response.create']);
});

test('a request that lost a race with the service is made again, in silence', () => {
  const { floor, sent } = start();
  floor.request('none');
  floor.responseStarted();
  const code = 'conversation_already_has_active_response';
  expect(floor.absorbs({ code, message: '', event_id: sent[0].event_id })).toBe(true);
  expect(sent).toHaveLength(1);
  floor.responseEnded();
  expect(sent[1]).toMatchObject({ type: 'response.create', response: { tool_choice: 'none' } });
});

test('a refused request is reported, and does not block the next', () => {
  const { floor, sent } = start();
  floor.request();
  expect(floor.absorbs({ code: 'rate_limit_exceeded', message: '', event_id: sent[0].event_id })).toBe(false);
  floor.request();
  expect(sent).toHaveLength(2);
});

test('in any order of events, no request is made while a response is open', () => {
  const moves = fc.array(
    fc.constantFrom('request', 'interrupt', 'speak', 'pause', 'wait', 'respond', 'end'),
    { maxLength: 40 },
  );
  fc.assert(
    fc.property(moves, (script) => {
      vi.useFakeTimers();
      let open = false;
      const floor = new Floor({
        maxBytes: 1e6,
        send: ({ type }) => {
          if (type !== 'response.create') return;
          expect(open).toBe(false);
          open = true;
        },
      });
      const play = {
        request: () => floor.request(),
        interrupt: () => floor.interrupt(),
        speak: () => floor.speechStarted(),
        pause: () => floor.speechStopped(),
        wait: () => vi.runAllTimers(),
        respond: () => {
          open = true;
          floor.responseStarted();
        },
        end: () => {
          open = false;
          floor.responseEnded();
        },
      };
      for (const move of script) play[move]();
      vi.clearAllTimers();
    }),
    { seed: 8, numRuns: 200 },
  );
});
