import type { PlacedMap } from '../map/site-map.ts';

export interface SourceFile {
  text: string;
  /** In bytes. */
  size: number;
}

/** Where maps and their files come from: the workspace, or the map that a site gives to the widget. */
export interface SiteSource {
  /** The maps of the site at `url`. */
  maps(url: string): Promise<PlacedMap[]>;
  /** The paths of all that is kept about the site at `url`. */
  paths(url: string): Promise<string[]>;
  file(path: string): Promise<SourceFile | undefined>;
}
