import { createContext, useContext } from 'react';

export type ScreenName = 'chat' | 'history' | 'models' | 'prompts' | 'settings';

export const NavigationContext = createContext<(screen: ScreenName) => void>(() => {});

export function useNavigate(): (screen: ScreenName) => void {
  return useContext(NavigationContext);
}
