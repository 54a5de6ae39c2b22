import { expect, test } from 'vitest';
import { createStore } from 'zustand/vanilla';
import { restore } from './draft.ts';

const pdf = (title: string) => ({ title, passages: [{ markdown: title }], gaps: [] });
const tab = (id: number) => ({ id, url: `https://${id}.example/`, title: '' });

test('a prompt that is taken back loses nothing to what was added since', () => {
  const draft = createStore(() => ({
    text: 'Later',
    selection: undefined,
    documents: [pdf('b')],
    tabs: [tab(1), tab(2)],
  }));
  restore(draft, {
    text: 'First',
    intent: 'explain',
    selection: 'Words',
    documents: [pdf('a')],
    tabs: [tab(1)],
  });
  expect(draft.getState()).toEqual({
    text: 'First\nLater',
    selection: 'Words',
    documents: [pdf('a'), pdf('b')],
    tabs: [tab(1), tab(2)],
  });
});
