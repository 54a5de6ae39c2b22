import type { ReactNode } from 'react';
import { RecentConversations } from '../history/RecentConversations.tsx';
import { usePanelOptions } from '../panel-options.ts';
import { chatStrings } from '../strings/chat.ts';
import { useStrings } from '../strings/use-strings.ts';
import { Starters } from './Starters.tsx';
import { SummarizeButton } from './SummarizeChip.tsx';

export function EmptyState(): ReactNode {
  const strings = useStrings(chatStrings);
  const { greeting = strings.greeting } = usePanelOptions();
  return (
    <div className="column empty-state">
      <p className="greeting" dir="auto">
        {greeting}
      </p>
      <RecentConversations />
      <div className="actions">
        <SummarizeButton className="button primary" />
        <Starters />
      </div>
    </div>
  );
}
