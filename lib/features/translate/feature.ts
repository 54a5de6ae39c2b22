import type { Remote } from '../../base/calls.ts';
import type { Tab } from '../../base/tabs.ts';
import type { Features } from '../../host/feature.ts';
import type * as page from './page/translation.ts';

/** What translating needs of the browser. */
export interface TranslateBrowser {
  page(tab: Pick<Tab, 'id'>): Remote<typeof page>;
  /** By the browser's own translator. Undefined if it lacks these languages. */
  onDevice(texts: string[], from: string, to: string): Promise<string[] | undefined>;
  detect(text: string): Promise<string | undefined>;
}

declare module '../../host/feature.ts' {
  interface Features {
    translate: FeatureWith<typeof import('./commands.ts')> & { browser: TranslateBrowser };
  }
}

/** Translates a page in place. */
export function translate(browser: TranslateBrowser): Features['translate'] {
  return { name: 'translate', browser, commands: () => import('./commands.ts') };
}
