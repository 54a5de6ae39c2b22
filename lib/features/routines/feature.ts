import type { Tab } from '../../base/tabs.ts';
import type { Features } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';

/** What routines need of the browser. */
export interface RoutineBrowser {
  /** Behind the user's tabs. */
  open(url: string): Promise<Tab>;
  loaded(tab: Tab, signal: AbortSignal): Promise<Tab>;
  /** With the tabs that it opened. It leaves alone an id from before a restart, which may now be another tab’s. */
  close(tabId: number): Promise<void>;
  /** Has `wake` called then, or never. */
  wakeAt(time: number | undefined): Promise<void>;
  notify(title: string, message: string): Promise<void>;
}

declare module '../../host/feature.ts' {
  interface Features {
    routines: FeatureWith<typeof import('./commands.ts')> & {
      browser: RoutineBrowser;
      wake(): Promise<void>;
    };
  }
}

/** Watches, actions and prompts on a schedule. It needs `teach` and `reading`. */
export function routines(host: Host, browser: RoutineBrowser): Features['routines'] {
  return {
    name: 'routines',
    browser,
    wake: async () => (await import('./runner.ts')).tick(host),
    commands: () => import('./commands.ts'),
    moreTools: async () => [(await import('./look-tool.ts')).lookTool],
  };
}
