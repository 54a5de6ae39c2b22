import { deferredQuietly } from '../../../components/ui/deferred.tsx';
import type { FeatureView } from '../../../components/view/features.tsx';

export const view: FeatureView = {
  name: 'toolbar',
  appearance: deferredQuietly(async () => (await import('./ToolbarField.tsx')).ToolbarField),
};
