import type { Model, ModelAccess } from '../models/model.ts';
import type { ModelChoice } from '../store/model-choice.ts';
import type { Services } from '../tools/services.ts';
import type { Feature } from './feature.ts';
import type { Host } from './host.ts';

/** What an embedding site decides in the user's place. */
export interface SiteConfig {
  model?: ModelChoice;
  access?: ModelAccess;
  systemPrompt?: string;
}

/** What the extension and the widget each hand their host. */
export interface HostSetup extends Pick<Services, 'store' | 'sessionStore' | 'log' | 'tabs'> {
  openModel(choice: ModelChoice, access: ModelAccess): Promise<Model>;
  site(): SiteConfig;
  /** Keeps the host alive until the returned function is called. */
  stayAwake(): () => void;
  features: ((host: Host) => Feature)[];
}
