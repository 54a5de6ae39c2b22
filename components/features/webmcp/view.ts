import { PAGE_TOOLS_TOPIC } from '../../../lib/features/webmcp/access.ts';
import { type FeatureView, onceAnnounced } from '../../view/features.tsx';

export const view: FeatureView = {
  name: 'webmcp',
  chips: onceAnnounced(PAGE_TOOLS_TOPIC, async () => (await import('./PageToolList.tsx')).PageToolList),
  menus: {
    '/': async (context) => (await import('./page-tool-suggestions.ts')).pageToolSuggestions(context),
  },
};
