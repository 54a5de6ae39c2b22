import { createContext, useContext } from 'react';

/** `chat`, `history`, `models`, `settings`, or one of a feature's `screens`. */
export type ScreenName = string;

export const NavigationContext = createContext<(screen: ScreenName) => void>(() => {});

export function useNavigate(): (screen: ScreenName) => void {
  return useContext(NavigationContext);
}
