import { deferred } from '../../ui/deferred.tsx';
import type { FeatureView } from '../../view/features.tsx';

export const bridgeView: FeatureView = {
  name: 'bridge',
  footer: deferred(async () => (await import('./BridgeBar.tsx')).BridgeBar, { quiet: true }),
  settings: {
    order: 70,
    Section: deferred(async () => (await import('./BridgeSettings.tsx')).BridgeSettings),
  },
};
