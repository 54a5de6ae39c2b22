import { siteTools } from '../../lib/features/site-maps/feature.ts';
import { Host } from '../../lib/host/host.ts';
import { openAnyModel } from '../../lib/models/connect/open-any-model.ts';
import { createIndexedDbStore } from '../../lib/store/indexed-db-store.ts';
import { installOverlay } from '../chrome/overlay.ts';
import { stayAwake } from '../chrome/stay-awake.ts';
import { chromeStore, hideStorageFromContentScripts } from '../chrome/storage.ts';
import { chromeHands } from '../features/acting/feature.ts';
import { followBridge } from '../features/bridge/feature.ts';
import { chromePages } from '../features/reading/feature.ts';
import { installMenus } from '../features/reading/menus.ts';
import { followSelection } from '../features/reading/selection.ts';
import { installReports, reportWindows } from '../features/reports/feature.ts';
import { siteMaps } from '../features/site-maps/feature.ts';
import { followRecordings, setRecorder } from '../features/teach/feature.ts';
import { chromeVoice, serveVoice } from '../features/voice/feature.ts';
import { findPublishers, followPageTools } from '../features/webmcp/feature.ts';
import { forgetIncognitoChats } from './incognito.ts';
import { admitToOllama } from './ollama-origin.ts';
import { followSettings } from './settings.ts';
import { serveViews } from './views.ts';
import { offscreenWllama } from './wllama.ts';

hideStorageFromContentScripts();
void admitToOllama();

// A dynamic import is inlined, but runs only on first use, which keeps the worker's waking quick.
const host: Host = new Host({
  kind: 'extension',
  store: chromeStore(chrome.storage.local),
  sessionStore: chromeStore(chrome.storage.session),
  // Each key in `storage.local` slows every write to it, and the log has thousands.
  logStore: createIndexedDbStore('sidelong-log'),
  pages: chromePages,
  openModel: (choice, access) => openAnyModel(choice, access, offscreenWllama),
  siteMaps,
  toolSources: [
    siteTools,
    async (context) => (await import('../../lib/features/mcp/mcp-tools.ts')).mcpTools(context),
  ],
  hands: async () => ({
    ...chromeHands,
    tools: (await import('../../lib/features/reports/tools.ts')).reportTools(reportWindows(host)),
  }),
  findPublishers,
  connectionCommands: () => import('../../lib/features/bridge/commands.ts'),
  voice: async () => chromeVoice(host),
  setRecorder,
  stayAwake,
});

serveVoice(host);
serveViews(host);
followSettings(host);
followSelection(host);
forgetIncognitoChats(host);
followPageTools(host);
followBridge(host);
followRecordings(host);
installOverlay(host);
installReports(host);
installMenus(host);
