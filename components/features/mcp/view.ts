import { deferred } from '../../ui/deferred.tsx';
import type { FeatureView } from '../../view/features.tsx';

export const view: FeatureView = {
  name: 'mcp',
  settings: { order: 60, Section: deferred(async () => (await import('./McpSettings.tsx')).McpSettings) },
};
