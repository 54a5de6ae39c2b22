import { Hand, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { originOf } from '../../lib/base/site.ts';
import { permissionStrings } from '../strings/permissions.ts';
import { useStrings } from '../strings/use-strings.ts';
import { Button } from '../ui/buttons.tsx';
import { useSession, useSessionState } from '../view/session-context.ts';
import { useHostQuery } from '../view/use-host-query.ts';

/** Authorizes the tab that the view is about, or shows that it is and revokes that. */
export function AllowTab({ className }: { className: 'chip' | 'button' }): ReactNode {
  const strings = useStrings(permissionStrings);
  const session = useSession();
  const { id, url } = useSessionState(({ tab }) => tab);
  const { data } = useHostQuery('permissions', 'permissions.list');
  if (!data || !/^(?:https?|file):/.test(url)) return null;
  const allowed = data.tabs.some((tab) => tab.id === id && tab.origin === originOf(url));
  return (
    <Button
      icon={allowed ? ShieldCheck : Hand}
      label={allowed ? strings.tabAllowed : strings.tabAllow}
      className={className}
      title={allowed ? strings.tabAllowedHint : strings.tabAllowHint}
      onClick={() =>
        allowed
          ? session.command('permissions.revokeTab', { id })
          : session.command('permissions.allowTab', { url })
      }
    />
  );
}
