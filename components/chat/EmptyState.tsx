import type { ReactNode } from 'react';
import { SummarizeButton } from '../features/reading/SummarizeChip.tsx';
import { RecentConversations } from '../history/RecentConversations.tsx';
import { chatStrings } from '../strings/chat.ts';
import { useStrings } from '../strings/use-strings.ts';
import { deferred } from '../ui/deferred.tsx';
import { usePanelOptions } from '../view/panel-options.ts';
import { useSessionState } from '../view/session-context.ts';
import { Starters } from './Starters.tsx';

const TaughtStarters = deferred(
  async () => (await import('../features/teach/TaughtStarters.tsx')).TaughtStarters,
  {
    quiet: true,
  },
);

export function EmptyState(): ReactNode {
  const strings = useStrings(chatStrings);
  const { greeting = strings.greeting } = usePanelOptions();
  const inExtension = useSessionState(({ platform }) => platform === 'extension');
  return (
    <div className="column empty-state">
      <p className="greeting" dir="auto">
        {greeting}
      </p>
      <RecentConversations />
      <div className="actions">
        <SummarizeButton className="button primary" />
        <Starters />
        {inExtension && <TaughtStarters />}
      </div>
    </div>
  );
}
