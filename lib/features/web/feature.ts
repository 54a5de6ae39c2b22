import type { Tab } from '../../base/tabs.ts';
import type { Feature } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';

export interface SearchEngine {
  /** False until the user has let Sidelong use it. */
  isAllowed(): boolean;
  /** Has the tab show the results of the browser's own search engine. */
  search(tab: Tab, query: string): Promise<void>;
}

/** Searches the web and reads links, in tabs behind the user's. It needs `reading` and `acting`. */
export function web(host: Host, engine: SearchEngine): Feature {
  return {
    name: 'web',
    moreTools: async () =>
      (await import('./tools.ts')).webTools({
        driver: () => host.feature('acting').driver(),
        reader: host.feature('reading').reader,
        engine,
      }),
    moreToolsAbout: 'web_search, web_read',
  };
}
