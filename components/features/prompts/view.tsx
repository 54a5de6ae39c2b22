import { type ReactNode, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import type { SavedPrompt } from '../../../lib/features/prompts/commands.ts';
import { deferred, deferredQuietly } from '../../ui/deferred.tsx';
import { Starter } from '../../ui/Starter.tsx';
import type { FeatureView } from '../../view/features.tsx';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { askedIn } from './asked.ts';

/** Not `useHostQuery`, whose library the widget cannot afford to load for an empty chat. */
function PinnedPrompts(): ReactNode {
  const session = useSession();
  const version = useSessionState(
    ({ conversation, revisions }) => `${conversation.shelf} ${revisions.prompts}`,
  );
  const [found, setFound] = useState<{ version: string; prompts: SavedPrompt[] }>();
  useEffect(() => {
    // The starters can do without them. Settings, which lists the prompts, reports a failure.
    session.request('prompts.list').then(
      (prompts) => setFound({ version, prompts }),
      () => {},
    );
  }, [session, version]);
  const pinned = found?.version === version ? found.prompts.filter((prompt) => prompt.pinned) : [];
  return pinned.map(({ id, name, text }) => (
    <Starter
      key={id}
      label={name}
      onChoose={async () => (await import('./begin-prompt.ts')).beginPrompt(session, { name, text }, true)}
    />
  ));
}

const BlanksCard = deferred(async () => (await import('./BlanksCard.tsx')).BlanksCard);

function Blanks(): ReactNode {
  const { prompt } = useStore(askedIn(useSession()));
  return prompt && <BlanksCard key={prompt.text} {...prompt} />;
}

export const view: FeatureView = {
  name: 'prompts',
  starters: PinnedPrompts,
  cards: Blanks,
  screens: { prompts: deferred(async () => (await import('./SavedPrompts.tsx')).SavedPromptsScreen) },
  settings: {
    order: 20,
    Section: deferredQuietly(async () => (await import('./SavedPrompts.tsx')).SavedPromptsSection),
  },
  menus: { '/': async (context) => (await import('./prompt-suggestions.ts')).promptSuggestions(context) },
};
