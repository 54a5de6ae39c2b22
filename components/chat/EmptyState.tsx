import type { ReactNode } from 'react';
import { RecentConversations } from '../history/RecentConversations.tsx';
import { chatStrings } from '../strings/chat.ts';
import { useStrings } from '../strings/use-strings.ts';
import { SummarizeButton } from './SummarizeChip.tsx';

export function EmptyState(): ReactNode {
  const strings = useStrings(chatStrings);
  return (
    <div className="column empty-state">
      <p className="greeting" dir="auto">
        {strings.greeting}
      </p>
      <RecentConversations />
      <div className="actions">
        <SummarizeButton className="button primary" />
      </div>
    </div>
  );
}
