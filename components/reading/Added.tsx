import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { hasAdded } from '../../lib/agent/reading/added-schema.ts';
import type { Prompt } from '../../lib/session/transcript.ts';
import { useDraft } from '../chat/draft.ts';
import { useSessionState } from '../session-context.ts';
import { deferred } from '../ui/deferred.tsx';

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
