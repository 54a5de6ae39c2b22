import type { FolderAccess } from '../../components/site/folder-access.ts';
import { chromeStore } from '../background/storage.ts';

// A frame may not show a picker, and the popup closes when one opens.
const canPick = window === window.top && !location.pathname.startsWith('/popup/');

export const folderAccess: FolderAccess = canPick
  ? { store: chromeStore(chrome.storage.local) }
  : { openOptions: () => void chrome.runtime.openOptionsPage() };
