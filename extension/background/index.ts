import { Host } from '../../lib/host/host.ts';
import { openAnyModel } from '../../lib/models/connect/open-any-model.ts';
import type { WllamaEngine } from '../../lib/models/on-device/wllama-model.ts';
import { createIndexedDbStore } from '../../lib/store/indexed-db-store.ts';
import { offscreen } from '../chrome/offscreen.ts';
import { installOverlay } from '../chrome/overlay.ts';
import { stayAwake } from '../chrome/stay-awake.ts';
import { chromeStore, hideStorageFromContentScripts } from '../chrome/storage.ts';
import { chromeTabs } from '../chrome/tabs.ts';
import { features } from '../features/index.ts';
import { forgetIncognitoChats } from './incognito.ts';
import { admitToOllama } from './ollama-origin.ts';
import { serveViews } from './views.ts';

hideStorageFromContentScripts();
void admitToOllama();

const host = new Host({
  store: chromeStore(chrome.storage.local),
  sessionStore: chromeStore(chrome.storage.session),
  // Each key in `storage.local` slows every write to it, and the log has thousands.
  log: { store: createIndexedDbStore('sidelong-log'), batch: 1 },
  tabs: chromeTabs,
  // In the offscreen document a model stays loaded while panels close and this worker sleeps.
  openModel: (choice, access) => openAnyModel(choice, access, async () => offscreen<WllamaEngine>('wllama')),
  site: () => ({}),
  stayAwake,
  features,
});

serveViews(host);
forgetIncognitoChats(host);
installOverlay(host);
