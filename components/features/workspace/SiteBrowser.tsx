import { type ReactNode, useState } from 'react';
import { parseSitePath, scopeOf, scopeRank, WORKSPACE_TOPIC } from '../../../lib/features/site-maps/index.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Chip } from '../../ui/buttons.tsx';
import { UndoBar } from '../../ui/UndoBar.tsx';
import { useSession } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { FilterField } from '../site-maps/index.ts';
import { type Edited, FileEditor } from './FileEditor.tsx';
import { FileText } from './FileText.tsx';
import { Fold, Rows } from './Rows.tsx';
import { workspaceStrings } from './strings.ts';

interface FilesProps {
  scopes: string[];
  onEdited(edited: Edited): void;
}

function FileDetails({ path, scopes, onEdited }: FilesProps & { path: string }): ReactNode {
  const strings = useStrings(workspaceStrings);
  const session = useSession();
  const [promoted, setPromoted] = useState(false);
  const { data } = useHostQuery(WORKSPACE_TOPIC, 'workspace.preview', path);
  const own = scopeOf(path);
  const wider = scopes.filter((scope) => own && scopeRank(scope) > scopeRank(own));
  const [editing, setEditing] = useState(false);
  function done(edited?: Edited): void {
    setEditing(false);
    if (edited) onEdited(edited);
  }
  if (editing) return <FileEditor path={path} text={data?.cut ? undefined : data?.text} onDone={done} />;
  return (
    <>
      {data?.notedOn.map((url) => (
        <p key={url} className="muted workspace-path">
          {fill(strings.workspaceNotedOn, { url })}
        </p>
      ))}
      {data && <FileText>{data.text}</FileText>}
      {data?.cut && <p className="muted">{strings.workspaceCut}</p>}
      <div className="actions">
        <Chip label={strings.workspaceEditFile} onClick={() => setEditing(true)} />
        {wider.map((scope) => (
          <Chip
            key={scope}
            label={fill(strings.workspacePromote, { scope })}
            onClick={async () => setPromoted(await session.command('workspace.promote', { path, scope }))}
          />
        ))}
        <span role="status" className="muted">
          {promoted && strings.workspacePromoted}
        </span>
      </div>
    </>
  );
}

function SiteFiles({ host, ...shared }: FilesProps & { host: string }): ReactNode {
  const { data = [] } = useHostQuery(WORKSPACE_TOPIC, 'workspace.files', host);
  return (
    <Rows items={data} keyOf={String}>
      {(path) => (
        <Fold label={parseSitePath(path)?.rest ?? path} tag={parseSitePath(path)?.scope}>
          <FileDetails path={path} {...shared} />
        </Fold>
      )}
    </Rows>
  );
}

interface SiteBrowserProps {
  sites: { host: string; files: number }[];
  scopes: string[];
}

export function SiteBrowser({ sites, scopes }: SiteBrowserProps): ReactNode {
  const strings = useStrings(workspaceStrings);
  const [filter, setFilter] = useState('');
  const session = useSession();
  const [edited, setEdited] = useState<Edited>();
  if (!sites.length && !edited) return null;
  const shown = sites
    .filter(({ host }) => host.includes(filter.trim().toLowerCase()))
    .sort((a, b) => Number(!a.host) - Number(!b.host));
  return (
    <section aria-label={strings.workspaceSites}>
      <h3>{strings.workspaceSites}</h3>
      {edited && (
        <UndoBar
          words={edited.words}
          undo={() => session.command('workspace.undo', edited.edits)}
          onEnd={() => setEdited(undefined)}
        />
      )}
      <FilterField
        label={strings.workspaceFindSite}
        count={sites.length}
        value={filter}
        onChange={setFilter}
      />
      <Rows items={shown} keyOf={({ host }) => host}>
        {({ host, files }) => (
          <Fold
            label={host || strings.workspaceOtherFiles}
            tag={fill(strings.workspaceFileCount, { count: files })}
          >
            <SiteFiles host={host} scopes={scopes} onEdited={setEdited} />
          </Fold>
        )}
      </Rows>
    </section>
  );
}
