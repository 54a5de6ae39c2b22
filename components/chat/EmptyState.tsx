import type { ReactNode } from 'react';
import { RecentConversations } from '../history/RecentConversations.tsx';
import { chatStrings } from '../strings/chat.ts';
import { useStrings } from '../strings/use-strings.ts';
import { Slot } from '../view/features.tsx';
import { usePanelOptions } from '../view/panel-options.ts';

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
        <Slot name="starters" />
      </div>
    </div>
  );
}
