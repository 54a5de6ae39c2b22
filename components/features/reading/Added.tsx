import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { hasAdded } from '../../../lib/chat/added-schema.ts';
import type { Prompt } from '../../../lib/chat/transcript.ts';
import { deferred } from '../../ui/deferred.tsx';
import { useDraft } from '../../view/draft.ts';
import { useSessionState } from '../../view/session-context.ts';

const DraftAdded = deferred(async () => (await import('./DraftAdded.tsx')).DraftAdded, { quiet: true });
const AddedChips = deferred(async () => (await import('./AddedChips.tsx')).AddedChips, { quiet: true });

/** What is added to the draft. The widget loads none of it until something is selected or attached. */
export function AddedToDraft(): ReactNode {
  const watching = useSessionState(
    ({ platform, revisions }) => platform === 'extension' || 'selection' in revisions,
  );
  const holding = useStore(useDraft(), hasAdded);
  return (watching || holding) && <DraftAdded />;
}

export function AddedToMessage({ prompt }: { prompt: Prompt }): ReactNode {
  return hasAdded(prompt) && <AddedChips prompt={prompt} />;
}
