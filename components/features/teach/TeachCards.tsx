import type { ReactNode } from 'react';
import { UndoBar } from '../../ui/UndoBar.tsx';
import { RecordingCard } from './RecordingCard.tsx';
import { RepairCard } from './RepairCard.tsx';
import { ReviewCard } from './ReviewCard.tsx';
import { RunCard } from './RunCard.tsx';
import { SheetCard } from './SheetCard.tsx';
import { offerUndo, useUndo } from './undo.ts';
import { useCards } from './use-cards.ts';

export function TeachCards(): ReactNode {
  const { recording, review, repair, chosen, saved, sheet } = useCards();
  const { words, undo } = useUndo();
  return (
    <>
      {words && undo && <UndoBar words={words} undo={undo} onEnd={() => offerUndo()} />}
      {sheet && !recording && <SheetCard id={sheet} />}
      {recording && <RecordingCard recording={recording} />}
      {review && <ReviewCard key={review.id} initial={review.lesson} skipped={review.skipped} />}
      {repair && <RepairCard repair={repair} />}
      {chosen && <RunCard key={chosen} name={chosen} saved={saved} />}
    </>
  );
}
