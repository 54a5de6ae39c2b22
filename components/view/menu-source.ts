import type { Session } from '../../lib/host/store.ts';
import type { Draft } from './draft.ts';
import type { FeatureView } from './features.tsx';
import type { ScreenName } from './navigation.ts';

export interface Suggestion {
  label: string;
  detail?: string;
  /** Runs once the typed `/word` or `@word` has been taken out of the draft. */
  choose(): void;
}

export interface MenuContext {
  session: Session;
  draft: Draft;
  features: FeatureView[];
  navigate(screen: ScreenName): void;
  /** A section of the catalog with the site's replacements, as `useStrings` gives it. */
  localize<Section extends Record<string, string>>(section: Section): Section;
}

/** Asked once each time its menu opens. The menu filters by what is typed. */
export type MenuSource = (context: MenuContext) => Suggestion[] | Promise<Suggestion[]>;
