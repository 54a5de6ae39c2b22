import { createIndexedDbStore } from '../../lib/history/indexed-db-store.ts';
import { openAnyModel } from '../../lib/models/open-any-model.ts';
import { Host } from '../../lib/session/host.ts';
import { siteTools } from '../../lib/site/tools/site-tools.ts';
import { followBridge } from './bridge.ts';
import { chromeHands } from './hands.ts';
import { forgetIncognitoChats } from './incognito.ts';
import { installMenus } from './menus.ts';
import { admitToOllama } from './ollama-origin.ts';
import { installOverlay } from './overlay.ts';
import { findPublishers, followPageTools } from './page-tools.ts';
import { chromePages } from './pages.ts';
import { followRecordings, setRecorder } from './recording.ts';
import { installReports, reportWindows } from './reports.ts';
import { followSelection } from './selection.ts';
import { followSettings } from './settings.ts';
import { siteMaps } from './site-maps.ts';
import { stayAwake } from './stay-awake.ts';
import { chromeStore, hideStorageFromContentScripts } from './storage.ts';
import { serveViews } from './views.ts';
import { chromeVoice, serveVoice } from './voice.ts';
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
    async (context) => (await import('../../lib/tools/mcp/mcp-tools.ts')).mcpTools(context),
  ],
  hands: async () => ({
    ...chromeHands,
    tools: (await import('../../lib/site/reports/tools.ts')).reportTools(reportWindows(host)),
  }),
  findPublishers,
  connectionCommands: () => import('../../lib/session/commands/connections.ts'),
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
