import type { UseQueryResult } from '@tanstack/react-query';
import type { ListedAction } from '../../../lib/features/site-maps/actions/list.ts';
import { WORKSPACE_TOPIC } from '../../../lib/features/site-maps/tools/site-access.ts';
import { useSessionState } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';

export function useSiteActions(): UseQueryResult<ListedAction[]> {
  return useHostQuery(
    WORKSPACE_TOPIC,
    'site-maps.actions',
    useSessionState(({ tab }) => tab.url),
  );
}
