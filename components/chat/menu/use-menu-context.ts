import { useContext } from 'react';
import { useNavigate } from '../../navigation.ts';
import { useSession } from '../../session-context.ts';
import { StringOverrides } from '../../strings/use-strings.ts';
import { useDraft } from '../draft.ts';
import type { MenuContext } from './menu-source.ts';

export function useMenuContext(): MenuContext {
  const overrides = useContext(StringOverrides);
  return {
    session: useSession(),
    draft: useDraft(),
    navigate: useNavigate(),
    localize: (section) => ({ ...section, ...overrides }),
  };
}
