import type { ReactNode } from 'react';
import type { FolderAccess } from '../../../components/features/workspace/folder-access.ts';
import { WorkspaceSettings } from '../../../components/features/workspace/WorkspaceSettings.tsx';
import { chromeStore } from '../../chrome/storage.ts';

// A frame may not show a picker, and the popup closes when one opens.
const canPick = window === window.top && !location.pathname.startsWith('/popup/');

const access: FolderAccess = canPick
  ? { store: chromeStore(chrome.storage.local) }
  : { openOptions: () => void chrome.runtime.openOptionsPage() };

export function Workspace(): ReactNode {
  return <WorkspaceSettings access={access} />;
}
