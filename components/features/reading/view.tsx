import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { hasAdded } from '../../../lib/chat/added-schema.ts';
import { SELECTION_TOPIC } from '../../../lib/features/reading/content/content.ts';
import { deferred } from '../../ui/deferred.tsx';
import { useDraft } from '../../view/draft.ts';
import type { FeatureView } from '../../view/features.tsx';
import { useSessionState } from '../../view/session-context.ts';
import { SummarizeButton, SummarizeChip } from './SummarizeChip.tsx';

const quiet = { quiet: true };
const DraftAdded = deferred(async () => (await import('./DraftAdded.tsx')).DraftAdded, quiet);
const AddedChips = deferred(async () => (await import('./AddedChips.tsx')).AddedChips, quiet);

/** The widget loads none of it until something is selected or attached. */
function AddedToDraft(): ReactNode {
  const watching = useSessionState(({ revisions }) => SELECTION_TOPIC in revisions);
  const holding = useStore(useDraft(), hasAdded);
  return (watching || holding) && <DraftAdded />;
}

export const readingView: FeatureView = {
  name: 'reading',
  starters: () => <SummarizeButton className="button primary" />,
  chips: SummarizeChip,
  draft: AddedToDraft,
  promptParts: ({ prompt }) => hasAdded(prompt) && <AddedChips prompt={prompt} />,
  answerText: deferred(async () => (await import('./AnswerText.tsx')).AnswerText, quiet),
  settings: {
    order: 40,
    Section: deferred(async () => (await import('./ReadingSettings.tsx')).ReadingSettings, quiet),
  },
  menus: { '@': async (context) => (await import('./tab-suggestions.ts')).tabSuggestions(context) },
  questions: { many_requests: deferred(async () => (await import('./LongPageCard.tsx')).LongPageCard) },
  tools: { read_active_tab: { reads: true }, read_added: { reads: true } },
  attach: (file, context) =>
    file.type === 'application/pdf' || /\.pdf$/i.test(file.name)
      ? import('./attach-pdf.ts').then(({ attachPdf }) => attachPdf(file, context))
      : undefined,
};
