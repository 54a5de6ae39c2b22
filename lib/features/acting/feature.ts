import type { Tab } from '../../base/tabs.ts';
import type { Features } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';
import type { Tool } from '../../tools/tool.ts';
import type { Driver } from './tools/driver.ts';

declare module '../../host/feature.ts' {
  interface Features {
    acting: FeatureWith<typeof import('./commands.ts')> & { driver(): Promise<Driver> };
  }
  interface Feature {
    /** Whether the tab's site forbids a tool that runs code in it. */
    blocks?(tool: string, tab: Tab): Promise<boolean>;
  }
}

declare module '../../chat/question.ts' {
  interface Questions {
    /** For the bytes of an attached file, which `giveFile` brings. */
    file: { kind: 'file'; name: string; request: string };
  }
}

/** Operates pages and tabs. The code loads when a conversation first turns to acting. */
export function acting(
  host: Host,
  driver: () => Promise<Driver>,
  { hasBrowser = false } = {},
): Features['acting'] {
  const moreTools = async (): Promise<Tool[]> =>
    (await import('./acting-tools.ts')).actingTools(host, await driver());
  return {
    name: 'acting',
    driver,
    commands: () => import('./commands.ts'),
    tools: async (run) => (await import('./offer.ts')).offerTools(run, moreTools, hasBrowser),
    opening: async (turn, tools) => (await import('./offer.ts')).outlineForTask(turn, tools),
    moreTools,
    moreToolsAbout: 'waiting, tabs, clipboard',
  };
}
