import { deferredQuietly } from '../../ui/deferred.tsx';
import type { FeatureView } from '../../view/features.tsx';

export const view: FeatureView = {
  name: 'reports',
  afterAnswer: deferredQuietly(async () => (await import('./Reopen.tsx')).Reopen),
  siteMemory: deferredQuietly(async () => (await import('./ImportReport.tsx')).ImportReport),
};
