import type { Cards } from '../../../lib/features/teach/replay/cards.ts';
import { TEACH_TOPIC } from '../../../lib/features/teach/replay/topic.ts';
import { useSessionState } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';

export function useCards(): Cards {
  const tabId = useSessionState(({ tab }) => tab.id);
  return useHostQuery(TEACH_TOPIC, 'replay.cards', tabId).data ?? {};
}
