import type { ReactNode } from 'react';
import { PAGE_TOOLS_TOPIC } from '../../../lib/features/webmcp/access.ts';
import { deferred } from '../../ui/deferred.tsx';
import { useSessionState } from '../../view/session-context.ts';

const PageToolList = deferred(async () => (await import('./PageToolList.tsx')).PageToolList, { quiet: true });

/** The tools that the page publishes. A widget loads the list only once its page has announced some. */
export function PageTools(): ReactNode {
  const possible = useSessionState(
    ({ platform, revisions }) => platform === 'extension' || PAGE_TOOLS_TOPIC in revisions,
  );
  return possible && <PageToolList />;
}
