import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { hasAdded } from '../../../lib/chat/added-schema.ts';
import { SELECTION_TOPIC } from '../../../lib/features/reading/content/content.ts';
import { deferred, deferredQuietly } from '../../ui/deferred.tsx';
import { useDraft } from '../../view/draft.ts';
import type { FeatureView } from '../../view/features.tsx';
import { useSessionState } from '../../view/session-context.ts';
import { SummarizeButton, SummarizeChip } from './SummarizeChip.tsx';

const DraftAdded = deferredQuietly(async () => (await import('./DraftAdded.tsx')).DraftAdded);
const AddedChips = deferredQuietly(async () => (await import('./AddedChips.tsx')).AddedChips);

/** The widget loads none of it until something is selected or attached. */
function AddedToDraft(): ReactNode {
  const watching = useSessionState(({ revisions }) => SELECTION_TOPIC in revisions);
  const holding = useStore(useDraft(), hasAdded);
  return (watching || holding) && <DraftAdded />;
}

export const view: FeatureView = {
  name: 'reading',
  starters: () => <SummarizeButton className="button primary" />,
  chips: SummarizeChip,
  draft: AddedToDraft,
  promptParts: ({ prompt }) => hasAdded(prompt) && <AddedChips prompt={prompt} />,
  answerText: deferredQuietly(async () => (await import('./AnswerText.tsx')).AnswerText),
  answerNotes: async (localize) => (await import('./answer-notes.ts')).answerNotes(localize),
  settings: {
    order: 40,
    Section: deferredQuietly(async () => (await import('./ReadingSettings.tsx')).ReadingSettings),
  },
  menus: { '@': async (context) => (await import('./tab-suggestions.ts')).tabSuggestions(context) },
  questions: { many_requests: deferred(async () => (await import('./LongPageCard.tsx')).LongPageCard) },
  tools: { read_active_tab: { reads: true }, read_added: { reads: true } },
  attach: async (file, context) => (await import('./attach-file.ts')).attachFile(file, context),
};
