import type { ReactNode } from 'react';
import { RecordingCard } from './RecordingCard.tsx';
import { RepairCard } from './RepairCard.tsx';
import { ReviewCard } from './ReviewCard.tsx';
import { RunCard } from './RunCard.tsx';
import { SheetCard } from './SheetCard.tsx';
import { useCards } from './use-cards.ts';

export function TeachCards(): ReactNode {
  const { recording, review, repair, chosen, saved, sheet } = useCards();
  return (
    <>
      {sheet && !recording && <SheetCard sheet={sheet} />}
      {recording && <RecordingCard recording={recording} />}
      {review && <ReviewCard key={review.id} initial={review.lesson} />}
      {repair && <RepairCard repair={repair} />}
      {chosen && <RunCard key={chosen} name={chosen} saved={saved} />}
    </>
  );
}
