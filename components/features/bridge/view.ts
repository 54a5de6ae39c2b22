import { deferred, deferredQuietly } from '../../ui/deferred.tsx';
import type { FeatureView } from '../../view/features.tsx';

export const view: FeatureView = {
  name: 'bridge',
  footer: deferredQuietly(async () => (await import('./BridgeBar.tsx')).BridgeBar),
  settings: {
    order: 70,
    Section: deferred(async () => (await import('./BridgeSettings.tsx')).BridgeSettings),
  },
};
