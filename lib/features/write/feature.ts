import type { Tab } from '../../base/tabs.ts';
import type { Features } from '../../host/feature.ts';

/** The text of the field that has the cursor, or the part of it that is selected. */
export interface Taken {
  text: string;
  /** The address of its frame. */
  url: string;
  documentId: string;
}

/** What writing needs of the browser. */
export interface Fields {
  take(tab: Tab): Promise<Taken>;
  /** Throws, and changes nothing, unless the text is still the one that was taken. */
  replace(tab: Tab, taken: Taken, text: string): Promise<void>;
}

declare module '../../host/feature.ts' {
  interface Features {
    write: FeatureWith<typeof import('./commands.ts')> & { fields: Fields };
  }
}

/** Rewrites the text of any field or editor. It needs `reading`. */
export function write(fields: Fields): Features['write'] {
  return { name: 'write', fields, commands: () => import('./commands.ts') };
}
