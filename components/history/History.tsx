import type { ReactNode } from 'react';
import { RecentConversations } from './RecentConversations.tsx';

export function History(): ReactNode {
  return (
    <div className="column">
      <RecentConversations />
    </div>
  );
}
