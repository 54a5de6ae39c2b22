import { expect, test } from 'vitest';
import { createStore } from 'zustand/vanilla';
import { attach } from '../../chat/attachments/attach.ts';
import { originalOf } from '../../chat/attachments/originals.ts';
import { draftOf } from '../../view/draft.ts';
import { attachFile } from './attach-file.ts';

/** A view on site `a`, which the user leaves for `b` while the host works on a file. */
function leavingView(isPrivate: boolean) {
  const on = (shelf: string) => ({
    state: { conversation: { id: `chat-${shelf}`, shelf }, draft: '', private: isPrivate && shelf === 'a' },
  });
  const store = createStore(() => on('a'));
  const saved = {};
  const session = {
    store,
    request: async (name, input) => {
      if (name !== 'reading.file') return;
      store.setState(on('b'));
      return { passages: [{ markdown: input.name }], gaps: [] };
    },
    command: async (_, { shelf, files }) => {
      saved[shelf] = files;
    },
  };
  const draft = draftOf(session);
  const context = { session, draft, features: [{ attach: attachFile }], localize: (strings) => strings };
  return { context, session, saved, goBack: () => store.setState(on('a')) };
}

test.each([false, true])(
  'files stay with the draft that they were dropped on (private: %s)',
  async (isPrivate) => {
    const { context, session, saved, goBack } = leavingView(isPrivate);
    const files = ['1.pdf', '2.pdf', '3.txt'].map((name) => new File(['Owls'], name));
    await attach(files, context, 'chat-a');
    expect([draftOf(session).getState(), originalOf(session, '2.pdf')]).toEqual([{ text: '' }, undefined]);
    const added = {
      documents: ['1.pdf', '2.pdf'].map((title) => ({ title, passages: [{ markdown: title }], gaps: [] })),
      attachments: [{ type: 'text', name: '3.txt', text: 'Owls' }],
    };
    expect(saved).toEqual(isPrivate ? {} : { a: added });
    goBack();
    expect(draftOf(session).getState()).toEqual({ text: '', ...added });
    expect(originalOf(session, '2.pdf')).toBe(files[1]);
  },
);
