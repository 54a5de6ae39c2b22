import type { ComponentType } from 'react';
import { siteMapsView } from '../../../components/features/site-maps/view.ts';
import { deferred } from '../../../components/ui/deferred.tsx';

const load = async (): Promise<ComponentType> =>
  (await import('../../../components/features/site-maps/IfSiteHasActions.tsx')).IfSiteHasActions;

export const views = [{ ...siteMapsView, chips: deferred(load, { quiet: true }) }];
