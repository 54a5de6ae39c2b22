import type { ReactNode } from 'react';
import { RecentConversations } from '../history/RecentConversations.tsx';
import { usePanelOptions } from '../panel-options.ts';
import { useSessionState } from '../session-context.ts';
import { chatStrings } from '../strings/chat.ts';
import { useStrings } from '../strings/use-strings.ts';
import { deferred } from '../ui/deferred.tsx';
import { Starters } from './Starters.tsx';
import { SummarizeButton } from './SummarizeChip.tsx';

const TaughtStarters = deferred(async () => (await import('../teach/TaughtStarters.tsx')).TaughtStarters, {
  quiet: true,
});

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
