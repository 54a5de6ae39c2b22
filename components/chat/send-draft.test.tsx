import { expect, test } from 'vitest';
import { createStore } from 'zustand/vanilla';
import { draftOf } from '../view/draft.ts';
import { sendDraft } from './send-draft.ts';

test('a refused message returns to the site that it was typed on', async () => {
  const on = (shelf, draft = '') => ({ state: { conversation: { id: `chat-${shelf}`, shelf }, draft } });
  const store = createStore(() => on('a', 'For a'));
  const saved = {};
  const session = {
    store,
    request: async (_, { shelf, text }) => Object.assign(saved, { [shelf]: text }),
    command: async () => {
      store.setState(on('b'));
      return false;
    },
  };
  await sendDraft({ session, draft: draftOf(session) });
  expect([draftOf(session).getState().text, saved]).toEqual(['', { a: 'For a' }]);
  store.setState(on('a'));
  expect(draftOf(session).getState().text).toBe('For a');
});
