import { deferredQuietly } from '../../ui/deferred.tsx';
import type { FeatureView } from '../../view/features.tsx';

export const view: FeatureView = {
  name: 'reports',
  siteMemory: deferredQuietly(async () => (await import('./ImportReport.tsx')).ImportReport),
};
