import { deferredQuietly } from '../../../components/ui/deferred.tsx';
import type { FeatureView } from '../../../components/view/features.tsx';

export const view: FeatureView = {
  name: 'web',
  permissions: deferredQuietly(async () => (await import('./OptionalPermissions.tsx')).OptionalPermissions),
};
