import type { ReactNode } from 'react';
import { formatProblem, locationOf } from '../../../lib/features/site-maps/index.ts';
import type { PlannedFile } from '../../../lib/features/workspace/files/download.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Button, firstClick } from '../../ui/buttons.tsx';
import { Path } from './Path.tsx';
import { Rows } from './Rows.tsx';
import { workspaceStrings } from './strings.ts';
import type { Transfer } from './use-transfer.ts';

type At<Step> = { transfer: Extract<Transfer, { step: Step }> };
type Cancellable = { onCancel(): void };

function Note({ tone = '', children }: { tone?: string; children: ReactNode }): ReactNode {
  return (
    <div className={`callout ${tone}`}>
      <div className="stack tight">{children}</div>
    </div>
  );
}

function Uploaded({ transfer: { name, summary, kept, undo } }: At<'uploaded'>): ReactNode {
  const strings = useStrings(workspaceStrings);
  const { problems, ...counts } = summary;
  const errorsFirst = problems.toSorted((a, b) => a.severity.localeCompare(b.severity));
  return (
    <Note tone={errorsFirst[0]?.severity === 'error' ? 'warning' : ''}>
      <strong>{fill(strings.workspaceUploaded, { name })}</strong>
      <p>{fill(strings.workspaceUploadCounts, counts)}</p>
      {kept > 0 && <p>{fill(strings.workspaceUploadKept, { count: kept })}</p>}
      <div className="actions">
        <Button label={strings.workspaceUndo} onClick={firstClick(undo)} />
      </div>
      <Rows items={errorsFirst} keyOf={formatProblem}>
        {(problem) => (
          <p className="workspace-problem">
            <strong>
              {problem.severity === 'error' ? strings.workspaceError : strings.workspaceWarning}
            </strong>{' '}
            {problem.message}
            <br />
            <Path>{[locationOf(problem), problem.place].filter(Boolean).join(' · ')}</Path>
          </p>
        )}
      </Rows>
    </Note>
  );
}

function LossPreview({ transfer: { name, loss, replace }, onCancel }: At<'loss'> & Cancellable): ReactNode {
  const strings = useStrings(workspaceStrings);
  const { removed, changed } = loss;
  const rows = [
    ...removed.map((path) => ({ path, fate: strings.workspaceLossRemoved })),
    ...changed.map((path) => ({ path, fate: strings.workspaceLossChanged })),
  ];
  return (
    <Note tone="warning">
      <strong>{fill(strings.workspaceLoss, { name })}</strong>
      <p>{fill(strings.workspaceLossCounts, { removed: removed.length, changed: changed.length })}</p>
      <Rows items={rows} keyOf={({ path }) => path}>
        {({ path, fate }) => (
          <div className="workspace-row">
            <span className="workspace-path">
              <Path>{path}</Path>
            </span>
            <span className="muted">{fate}</span>
          </div>
        )}
      </Rows>
      <div className="actions">
        <Button label={strings.workspaceReplace} onClick={replace} />
        <Button primary label={strings.workspaceCancel} onClick={onCancel} />
      </div>
    </Note>
  );
}

function Conflicts({ transfer: { paths, resolve }, onCancel }: At<'conflicts'> & Cancellable): ReactNode {
  const strings = useStrings(workspaceStrings);
  return (
    <Note tone="warning">
      <p>{strings.workspaceUploadConflicts}</p>
      <Rows items={paths} keyOf={String}>
        {(path) => (
          <span className="workspace-path">
            <Path>{path}</Path>
          </span>
        )}
      </Rows>
      <div className="actions">
        <Button primary label={strings.workspaceKeepMine} onClick={() => resolve('workspace')} />
        <Button label={strings.workspaceTakeFolder} onClick={() => resolve('folder')} />
        <Button label={strings.workspaceCancel} onClick={onCancel} />
      </div>
    </Note>
  );
}

function Plan({ transfer, onCancel }: At<'planned' | 'written'> & Cancellable): ReactNode {
  const strings = useStrings(workspaceStrings);
  const { name, files } = transfer;
  const count = (...statuses: PlannedFile['status'][]): number =>
    files.filter(({ status }) => statuses.includes(status)).length;
  const planned = transfer.step === 'planned';
  const title = planned
    ? files.length
      ? strings.workspacePlan
      : strings.workspaceUpToDate
    : strings.workspaceWritten;
  return (
    <Note tone={count('conflict', 'elsewhere', 'failed') ? 'warning' : ''}>
      <strong>{fill(title, { name, count: count('add', 'update') })}</strong>
      <Rows items={files} keyOf={({ path }) => path}>
        {({ path, diskPath, status, cause }) => (
          <div className="workspace-row">
            <span className="workspace-path">
              <Path>{diskPath ?? path}</Path> {cause}
            </span>
            <span className="muted">{strings[`workspaceStatus_${status}`]}</span>
          </div>
        )}
      </Rows>
      {count('conflict') > 0 && <p>{strings.workspaceConflictHelp}</p>}
      {count('elsewhere') > 0 && <p>{strings.workspaceElsewhereHelp}</p>}
      {planned && count('add', 'update', 'present') > 0 && (
        <div className="actions">
          <Button primary label={strings.workspaceWrite} onClick={transfer.write} />
          <Button label={strings.workspaceCancel} onClick={onCancel} />
        </div>
      )}
    </Note>
  );
}

export function TransferStatus({ transfer, onCancel }: { transfer: Transfer } & Cancellable): ReactNode {
  const strings = useStrings(workspaceStrings);
  switch (transfer.step) {
    case 'idle':
      return null;
    case 'busy':
      return (
        <label className="field muted">
          {strings[`workspace${transfer.doing}`]}
          <progress value={transfer.share} />
        </label>
      );
    case 'failed':
      return <Note tone="danger">{transfer.failure.message}</Note>;
    case 'no_folder':
      return <Note>{strings.workspaceNoFolder}</Note>;
    case 'zipped':
      return <Note>{strings.workspaceZipped}</Note>;
    case 'undone':
      return <Note>{strings.workspaceUndone}</Note>;
    case 'loss':
      return <LossPreview transfer={transfer} onCancel={onCancel} />;
    case 'uploaded':
      return <Uploaded transfer={transfer} />;
    case 'conflicts':
      return <Conflicts transfer={transfer} onCancel={onCancel} />;
    default:
      return <Plan transfer={transfer} onCancel={onCancel} />;
  }
}
