import { deferredQuietly } from '../../ui/deferred.tsx';
import type { FeatureView } from '../../view/features.tsx';

export const AllowTab = deferredQuietly(async () => (await import('../../tools/AllowTab.tsx')).AllowTab);

/** Offers Allow this tab in Settings, and leaves the chat clear of it. */
export const view: FeatureView = {
  name: 'acting',
  permissions: () => <AllowTab className="button" />,
  tools: { 'page.snapshot': { quiet: true } },
  questions: { file: deferredQuietly(async () => (await import('./FileCard.tsx')).FileCard) },
};
