import { render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expect, onTestFinished, test } from 'vitest';
import { reading } from '../lib/features/reading/feature.ts';
import { connectLocally } from '../lib/host/connect-locally.ts';
import { Host } from '../lib/host/host.ts';
import { createSession } from '../lib/host/store.ts';
import { createMemoryStore } from '../lib/store/memory-store.ts';
import { ChatPanel } from './ChatPanel.tsx';
import { view as readingView } from './features/reading/view.tsx';
import { FeatureViews } from './view/features.tsx';

const tab = { id: 1, windowId: 1, url: 'https://www.shore.example/tides', title: 'Tides', incognito: false };
const passages = [
  { markdown: 'The Moon pulls the sea into two bulges, so most coasts see two tides a day.' },
];

function show(store = createMemoryStore()) {
  const pages = {
    front: async () => tab,
    list: async () => [tab],
    read: async () => ({ ...tab, passages, gaps: [] }),
  };
  const host = new Host({
    store,
    sessionStore: createMemoryStore(),
    log: { store, batch: 50 },
    tabs: { ...pages, get: pages.front },
    site: () => ({}),
    stayAwake: () => () => {},
    features: [(started) => reading(started, pages)],
  });
  const session = createSession(connectLocally(host, () => tab));
  onTestFinished(session.close);
  return render(
    <FeatureViews value={[readingView]}>
      <ChatPanel session={session} autoFocus />
    </FeatureViews>,
  );
}

test('it renders nothing until it knows the stored choices, then names the site', async () => {
  const { container } = show();
  expect(container.innerHTML).toBe('');
  await screen.findByRole('heading', { name: 'shore.example' });
});

test('a conversation left for a new chat is offered as recent, and reopens', async () => {
  show();
  await userEvent.click(await screen.findByRole('button', { name: 'Summarize this page' }));
  await screen.findByText(/No language model was used/);
  await userEvent.click(screen.getByRole('button', { name: 'New chat' }));
  await userEvent.click(await screen.findByRole('button', { name: 'Tides' }));
  await screen.findByText(/two bulges/);
});

test('Escape leaves Settings, with the draft kept and the composer focused', async () => {
  show();
  const box = await screen.findByRole('textbox', { name: 'Message' });
  await userEvent.type(box, 'A draft');
  await userEvent.click(screen.getByRole('button', { name: 'Settings' }));
  await screen.findByLabelText('Theme');
  await userEvent.keyboard('{Escape}');
  expect(box.value).toBe('A draft');
  expect(document.activeElement).toBe(box);
});

test('storage that cannot be read gives a notice, not a blank panel', async () => {
  show({ ...createMemoryStore(), get: () => Promise.reject(new Error('The disk is gone.')) });
  expect((await screen.findByRole('alert')).textContent).toContain('The disk is gone.');
});
