import { deferredQuietly } from '../../ui/deferred.tsx';
import type { FeatureView } from '../../view/features.tsx';

export const view: FeatureView = {
  name: 'preferences',
  settings: {
    order: 5,
    Section: deferredQuietly(async () => (await import('./Preferences.tsx')).Preferences),
  },
};
