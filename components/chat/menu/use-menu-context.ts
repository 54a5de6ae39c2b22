import { useContext } from 'react';
import { StringOverrides } from '../../strings/use-strings.ts';
import { useDraft } from '../../view/draft.ts';
import { useFeatures } from '../../view/features.tsx';
import type { MenuContext } from '../../view/menu-source.ts';
import { useNavigate } from '../../view/navigation.ts';
import { useSession } from '../../view/session-context.ts';

export function useMenuContext(): MenuContext {
  const overrides = useContext(StringOverrides);
  return {
    session: useSession(),
    draft: useDraft(),
    features: useFeatures(),
    navigate: useNavigate(),
    localize: (section) => ({ ...section, ...overrides }),
  };
}
