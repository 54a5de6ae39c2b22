import type { ReactNode } from 'react';
import { PAGE_TOOLS_TOPIC } from '../../lib/tools/webmcp/access.ts';
import { useSessionState } from '../session-context.ts';
import { deferred } from '../ui/deferred.tsx';

const PageToolList = deferred(async () => (await import('./PageToolList.tsx')).PageToolList, { quiet: true });

/** The tools that the page publishes. A widget loads the list only once its page has announced some. */
export function PageTools(): ReactNode {
  const possible = useSessionState(
    ({ platform, revisions }) => platform === 'extension' || PAGE_TOOLS_TOPIC in revisions,
  );
  return possible && <PageToolList />;
}
