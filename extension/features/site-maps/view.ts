import { view as siteMapsView } from '../../../components/features/site-maps/view.ts';
import { deferredQuietly } from '../../../components/ui/deferred.tsx';

const chips = deferredQuietly(
  async () => (await import('../../../components/features/site-maps/IfSiteHasActions.tsx')).IfSiteHasActions,
);

export const view = { ...siteMapsView, chips };
