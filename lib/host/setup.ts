import type { Pages, Tab } from '../base/tabs.ts';
import type { Hands } from '../features/acting/tools/driver.ts';
import type { SiteAccess } from '../features/site-maps/tools/site-access.ts';
import type { RecorderMode } from '../features/teach/recorder/protocol.ts';
import type { VoiceAccess } from '../features/voice/call/protocol.ts';
import type { FindPublishers } from '../features/webmcp/access.ts';
import type { ModelAccess, ModelChoice } from '../models/choice.ts';
import type { Model } from '../models/model.ts';
import type { KeyValueStore } from '../store/key-value-store.ts';
import type { ToolSource } from '../tools/tool.ts';

/** What an embedding site decides in the user's place. */
export interface SiteConfig {
  model?: ModelChoice;
  access?: ModelAccess;
  systemPrompt?: string;
}

/** All that differs between the extension and the widget. The host is the same code in both. */
export interface Platform {
  kind: 'extension' | 'widget';
  store: KeyValueStore;
  /** Outlives the host's restarts, but not the browser's, and is never written to disk. */
  sessionStore: KeyValueStore;
  /** For the session log. Without one it goes to `sessionStore`: a site's visitors should find none on their disks. */
  logStore?: KeyValueStore;
  pages: Pages;
  openModel(choice: ModelChoice, access: ModelAccess): Promise<Model>;
  /** Tools besides the built-in ones, which win a clash of names. */
  toolSources?: ToolSource[];
  /** How to act on pages. Its code loads when a conversation first turns to acting. */
  hands?(): Promise<Hands>;
  /** Where the tools that pages publish through WebMCP come from. */
  findPublishers?: FindPublishers;
  /** Site maps: the extension's workspace, or the map that a widget was given. */
  siteMaps?(): Promise<SiteAccess | undefined>;
  /** The bridge and MCP servers. Only the extension hands them in, so the widget's build never sees their code. */
  connectionCommands?(): Promise<typeof import('../features/bridge/commands.ts')>;
  voice?(): Promise<VoiceAccess | undefined>;
  /** Starts or stops recording in a tab's page. What is recorded comes back through `receiveReport`. */
  setRecorder?(tab: Tab, mode: RecorderMode): Promise<void>;
  site?(): SiteConfig;
  /** Keeps the host alive until the returned function is called. */
  stayAwake?(): () => void;
}
