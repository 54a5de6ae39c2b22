import { deferred } from '../../ui/deferred.tsx';
import type { FeatureView } from '../../view/features.tsx';

export const AllowTab = deferred(async () => (await import('../../tools/AllowTab.tsx')).AllowTab, {
  quiet: true,
});

/** Offers Allow this tab in Settings, and leaves the chat clear of it. */
export const actingView: FeatureView = { name: 'acting', permissions: () => <AllowTab className="button" /> };
