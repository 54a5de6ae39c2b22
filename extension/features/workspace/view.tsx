import { deferred } from '../../../components/ui/deferred.tsx';
import type { FeatureView } from '../../../components/view/features.tsx';

// A frame may not show a picker, and the popup closes when one opens.
const canPick = window === window.top && !location.pathname.startsWith('/popup/');

const Section = deferred(async () => {
  const { WorkspaceSettings } = await import('../../../components/features/workspace/WorkspaceSettings.tsx');
  const { chromeStore } = await import('../../chrome/storage.ts');
  const access = canPick
    ? { store: chromeStore(chrome.storage.local) }
    : { openOptions: () => void chrome.runtime.openOptionsPage() };
  return () => <WorkspaceSettings access={access} />;
});

export const view: FeatureView = { name: 'workspace', settings: { order: 30, Section } };
