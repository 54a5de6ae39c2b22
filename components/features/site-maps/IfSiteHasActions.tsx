import type { ReactNode } from 'react';
import { useSiteActions } from './use-site-actions.ts';

export function IfSiteHasActions({ children }: { children: ReactNode }): ReactNode {
  return useSiteActions().data?.length ? children : null;
}
