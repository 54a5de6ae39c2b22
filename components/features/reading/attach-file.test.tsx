import { expect, test } from 'vitest';
import { createStore } from 'zustand/vanilla';
import { attachFile } from './attach-file.ts';

test('a PDF that is read while another site is in front reaches the draft that it was added to', async () => {
  const read = { title: 'a.pdf', passages: [{ markdown: 'Owls.' }], gaps: [] };
  const draft = createStore(() => ({ text: 'Here' }));
  const attaching = attachFile(new File(['%PDF'], 'a.pdf'), {
    draft,
    session: { request: async () => read },
  });
  const left = draft.getState();
  draft.setState({ text: 'Elsewhere' }, true);
  await attaching;
  expect(draft.getState()).toEqual({ text: 'Elsewhere' });
  draft.setState(left, true);
  expect(draft.getState()).toEqual({ text: 'Here', documents: [read] });
});
