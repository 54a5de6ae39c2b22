import { deferredQuietly } from '../../ui/deferred.tsx';
import type { FeatureView } from '../../view/features.tsx';

export const view: FeatureView = {
  name: 'meaning',
  chips: deferredQuietly(async () => (await import('./MeaningOffer.tsx')).MeaningOffer),
  settings: {
    order: 42,
    Section: deferredQuietly(async () => (await import('./MeaningSettings.tsx')).MeaningSettings),
  },
};
