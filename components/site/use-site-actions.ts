import type { UseQueryResult } from '@tanstack/react-query';
import type { ListedAction } from '../../lib/site/actions/list.ts';
import { WORKSPACE_TOPIC } from '../../lib/site/tools/site-access.ts';
import { useSessionState } from '../session-context.ts';
import { useHostQuery } from '../use-host-query.ts';

export function useSiteActions(): UseQueryResult<ListedAction[]> {
  return useHostQuery(
    WORKSPACE_TOPIC,
    'site.actions',
    useSessionState(({ tab }) => tab.url),
  );
}
