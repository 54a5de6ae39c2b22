import { deferred, deferredQuietly } from '../../../components/ui/deferred.tsx';
import type { FeatureView } from '../../../components/view/features.tsx';

const Routines = deferred(
  async () => (await import('../../../components/features/routines/Routines.tsx')).Routines,
);

/** Chrome grants an optional permission only at a click. */
const allowNotices = (): void => void chrome.permissions.request({ permissions: ['notifications'] });

export const view: FeatureView = {
  name: 'routines',
  header: deferredQuietly(
    async () => (await import('../../../components/features/routines/RoutinesButton.tsx')).RoutinesButton,
  ),
  screens: { routines: () => <Routines onApprove={allowNotices} /> },
};
