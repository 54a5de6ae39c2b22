import { type ReactNode, useState } from 'react';
import { scopeOf, WORKSPACE_TOPIC } from '../../../lib/features/site-maps/index.ts';
import type { Change } from '../../../lib/features/workspace/files/storage.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Button } from '../../ui/buttons.tsx';
import { useSession } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { Diff } from './FileText.tsx';
import { Fold, Rows } from './Rows.tsx';
import { workspaceStrings } from './strings.ts';

interface Proposal {
  id: string;
  path: string;
}

/** The part that differs between files: every path in a site's folder starts the same way. */
function shortPath(path: string): string {
  return path.replace(/^scopes\/.+?\/sites\//, '');
}

function Review({ id, path }: Proposal): ReactNode {
  const strings = useStrings(workspaceStrings);
  const session = useSession();
  const { data } = useHostQuery(WORKSPACE_TOPIC, 'workspace.proposalDiff', id);
  const scope = scopeOf(path) ?? '';
  return (
    data && (
      <>
        <Diff lines={data.lines} />
        {scope !== 'private' && <p className="muted">{fill(strings.workspaceReviewShared, { scope })}</p>}
        <div className="actions">
          <Button
            primary
            label={strings.workspaceAccept}
            onClick={() => session.command('workspace.accept', id)}
          />
          <Button label={strings.workspaceReject} onClick={() => session.command('workspace.reject', id)} />
        </div>
      </>
    )
  );
}

export function Proposals({ proposals }: { proposals: Proposal[] }): ReactNode {
  const strings = useStrings(workspaceStrings);
  if (!proposals.length) return null;
  return (
    <section aria-label={strings.workspaceReview}>
      <h3>{strings.workspaceReview}</h3>
      <Rows items={proposals} keyOf={({ id }) => id}>
        {(proposal) => (
          <Fold label={shortPath(proposal.path)} tag={scopeOf(proposal.path)}>
            <Review {...proposal} />
          </Fold>
        )}
      </Rows>
    </section>
  );
}

function ChangeDetails({ path }: { path: string }): ReactNode {
  const strings = useStrings(workspaceStrings);
  const session = useSession();
  const [sure, setSure] = useState(false);
  const { data } = useHostQuery(WORKSPACE_TOPIC, 'workspace.changeDiff', path);
  return (
    <>
      {data && <Diff lines={data.lines} />}
      <div className="actions">
        <Button
          label={sure ? strings.workspaceDiscardSure : strings.workspaceDiscard}
          onBlur={() => setSure(false)}
          onClick={({ detail }) =>
            sure && detail < 2 ? session.command('workspace.discard', path) : setSure(true)
          }
        />
      </div>
    </>
  );
}

export function PendingChanges({ changes }: { changes: Change[] }): ReactNode {
  const strings = useStrings(workspaceStrings);
  if (!changes.length) return null;
  return (
    <section aria-label={strings.workspaceChanges}>
      <h3>{strings.workspaceChanges}</h3>
      <Rows items={changes} keyOf={({ path }) => path}>
        {({ path, kind }) => (
          <Fold label={shortPath(path)} tag={`${strings[`workspaceChange_${kind}`]} · ${scopeOf(path)}`}>
            <ChangeDetails path={path} />
          </Fold>
        )}
      </Rows>
    </section>
  );
}
