import type { Desk } from '../../lib/site/teach/desk.ts';
import { TEACH_TOPIC } from '../../lib/site/teach/topic.ts';
import { useSessionState } from '../session-context.ts';
import { useHostQuery } from '../use-host-query.ts';

export function useDesk(): Desk {
  const tabId = useSessionState(({ tab }) => tab.id);
  return useHostQuery(TEACH_TOPIC, 'teach.desk', tabId).data ?? {};
}
