import type { Tab } from '../../base/tabs.ts';
import type { Features } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';
import type { ActingTool } from './tools/define.ts';
import type { Driver } from './tools/driver.ts';

declare module '../../host/feature.ts' {
  interface Features {
    acting: Feature & { driver(): Promise<Driver> };
  }
  interface Feature {
    /** Whether the tab's site forbids a tool that runs code in it. */
    blocks?(tool: string, tab: Tab): Promise<boolean>;
  }
}

/** Operates pages and tabs. The code loads when a conversation first turns to acting. */
export function acting(
  host: Host,
  driver: () => Promise<Driver>,
  { screenshots = false } = {},
): Features['acting'] {
  const moreTools = async (): Promise<ActingTool[]> =>
    (await import('./acting-tools.ts')).actingTools(host, await driver());
  return {
    name: 'acting',
    driver,
    tools: async (run, tab) => (await import('./offer.ts')).offerTools(run, tab, moreTools, screenshots),
    moreTools,
    moreToolsAbout: 'waiting, dragging, tabs, clipboard, logs',
  };
}
