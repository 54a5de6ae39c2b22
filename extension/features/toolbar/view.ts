import { deferred } from '../../../components/ui/deferred.tsx';
import type { FeatureView } from '../../../components/view/features.tsx';

export const views: FeatureView[] = [
  {
    name: 'toolbar',
    appearance: deferred(async () => (await import('./ToolbarField.tsx')).ToolbarField, { quiet: true }),
  },
];
