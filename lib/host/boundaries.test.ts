import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startHost } from '../../tests/support/test-host.ts';
import { createMemoryStore } from '../store/memory-store.ts';
import { Thread } from './thread.ts';

const TAB = { id: 1, windowId: 1, url: 'https://a.example/page', title: 'A page', incognito: false };

test('whatever a view sends, a command gets one outcome, and a bad one names its cause', async () => {
  const { host } = await startHost();
  const received = [];
  const view = host.connect(TAB, (message) => received.push(message));
  const name = fc.oneof(
    fc.string(),
    fc
      .constantFrom('edit', 'fork', 'reply', 'retry', 'saveDraft', 'send', 'unqueue')
      .map((verb) => `chat.${verb}`),
    fc.constantFrom('log.read', 'permissions.allowTab', 'permissions.revokeGrant', '__proto__.chat'),
  );
  const input = fc.oneof(
    fc.jsonValue(),
    fc.dictionary(fc.constantFrom('id', 'url', 'limit', 'reply', 'shelf', 'origin'), fc.jsonValue()),
  );
  await fc.assert(
    fc.asyncProperty(name, input, fc.jsonValue(), async (name, input, noise) => {
      received.length = 0;
      await view.receive(noise);
      await view.receive({ type: 'request', id: 1, method: name, params: { input } });
      const outcomes = received.filter(({ id }) => id === 1);
      expect(outcomes).toHaveLength(1);
      expect(outcomes[0].failure?.code).not.toBe('unexpected');
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('whatever is stored under the keys of a session, the chat opens', async () => {
  const { store, openView } = await startHost();
  const first = await openView();
  await first.ask('Q1');
  const { id, shelf } = first.state().conversation;
  await fc.assert(
    fc.asyncProperty(fc.jsonValue(), async (junk) => {
      const sessionStore = createMemoryStore();
      await sessionStore.set({ [`place:${shelf}`]: junk, 'visit:1': junk, [`unsaved:${id}`]: junk });
      await store.set({ [`queue:${id}`]: { version: 1, data: junk } });
      const view = await (await startHost({ store, sessionStore })).openView();
      expect([view.texts(), view.state().queue]).toEqual([first.texts(), []]);
    }),
    { seed: 1, numRuns: 15 },
  );
});

test('however slow each write, storage never goes back on a message that was shown', async () => {
  await fc.assert(
    fc.asyncProperty(fc.scheduler(), fc.array(fc.boolean(), { minLength: 1 }), async (scheduler, commits) => {
      const stored = [];
      const thread = new Thread({ title: '', messages: [] }, async ({ messages }) => {
        await scheduler.schedule(Promise.resolve());
        stored.push(messages.length);
        return true;
      });
      thread.listeners.add(() => expect(stored.at(-1) ?? 0).toBe(thread.state.conversation.messages.length));
      let count = 0;
      const writes = commits.map((commit, at) => {
        if (commit) return thread.commit({ type: 'messages', from: count++, messages: [{ id: at }] });
        thread.apply({ type: 'info', info: { title: String(at) } });
        return thread.flush();
      });
      await scheduler.waitFor(Promise.all(writes));
      expect(stored).toEqual(stored.toSorted((a, b) => a - b));
      expect(stored.at(-1)).toBe(count);
    }),
    { seed: 1, numRuns: 50 },
  );
});
