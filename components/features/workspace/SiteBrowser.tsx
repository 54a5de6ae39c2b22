import { type ReactNode, useState } from 'react';
import { parseSitePath, scopeOf, scopeRank, WORKSPACE_TOPIC } from '../../../lib/features/site-maps/index.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Chip } from '../../ui/buttons.tsx';
import { useSession } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { FilterField } from '../site-maps/index.ts';
import { FileText } from './FileText.tsx';
import { Fold, Rows } from './Rows.tsx';
import { workspaceStrings } from './strings.ts';

function FileDetails({ path, scopes }: { path: string; scopes: string[] }): ReactNode {
  const strings = useStrings(workspaceStrings);
  const session = useSession();
  const [promoted, setPromoted] = useState(false);
  const { data } = useHostQuery(WORKSPACE_TOPIC, 'workspace.preview', path);
  const own = scopeOf(path);
  const wider = scopes.filter((scope) => own && scopeRank(scope) > scopeRank(own));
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

function SiteFiles({ host, scopes }: { host: string; scopes: string[] }): ReactNode {
  const { data = [] } = useHostQuery(WORKSPACE_TOPIC, 'workspace.files', host);
  return (
    <Rows items={data} keyOf={String}>
      {(path) => (
        <Fold label={parseSitePath(path)?.rest ?? path} tag={parseSitePath(path)?.scope}>
          <FileDetails path={path} scopes={scopes} />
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
  if (!sites.length) return null;
  const shown = sites
    .filter(({ host }) => host.includes(filter.trim().toLowerCase()))
    .sort((a, b) => Number(!a.host) - Number(!b.host));
  return (
    <section aria-label={strings.workspaceSites}>
      <h3>{strings.workspaceSites}</h3>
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
            <SiteFiles host={host} scopes={scopes} />
          </Fold>
        )}
      </Rows>
    </section>
  );
}
