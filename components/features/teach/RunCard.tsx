import type { ReactNode } from 'react';
import { useStrings } from '../../strings/use-strings.ts';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { siteStrings, useSiteActions } from '../site-maps/index.ts';
import { ActionBody } from './ActionBody.tsx';
import { Card } from './Card.tsx';
import { teachStrings } from './strings.ts';

export function RunCard({ name, saved }: { name: string; saved?: boolean }): ReactNode {
  const strings = useStrings(teachStrings);
  const site = useStrings(siteStrings);
  const session = useSession();
  const hasWorkspace = useSessionState(({ features }) => features.includes('workspace'));
  const { data: actions, error, isFetching } = useSiteActions();
  const action = actions?.find((each) => each.name === name);
  // In the extension the card stays with its tab, which may be on a page that the action is not for.
  if (!action && (hasWorkspace || isFetching)) return null;
  return (
    <Card part="chosen" title={name}>
      {saved && (
        <p className="muted" role="status">
          {strings.teachSaved}
        </p>
      )}
      {action ? (
        <ActionBody action={action} onSent={() => session.command('replay.close', 'chosen')} />
      ) : (
        <p className="callout danger">{error?.message ?? site.siteActionsNone}</p>
      )}
    </Card>
  );
}
