import type { ReactNode } from 'react';
import { SiteActions } from './SiteActions.tsx';
import { useSiteActions } from './use-site-actions.ts';

export function IfSiteHasActions(): ReactNode {
  return useSiteActions().data?.length ? <SiteActions /> : null;
}
