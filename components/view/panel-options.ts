import { createContext, type ReactNode, useContext } from 'react';

/** How the place that mounts the chat shapes it. */
export interface PanelOptions {
  /** Replaces the site's name in the header. */
  title?: string;
  greeting?: string;
  /** Offered in an empty chat, after Summarize. */
  starters?: (string | { label: string; prompt: string } | { label: string; action: string })[];

  /** Where a visitor can reach the site's owner. */
  contact?: string;

  /** The chat and its storage belong to one site. */
  oneSite?: boolean;
  /** Only providers that accept requests from web pages can be reached. */
  needsCors?: boolean;
  /** Further buttons at the end of the header. */
  actions?: ReactNode;
  /** Focuses the composer on first render. */
  autoFocus?: boolean;
  /** Replaces the page discussed as the base of relative links. */
  linkBase?: string;
}

export const PanelOptionsContext = createContext<PanelOptions>({});

export function usePanelOptions(): PanelOptions {
  return useContext(PanelOptionsContext);
}
