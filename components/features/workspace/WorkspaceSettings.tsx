import type { ComponentType, ReactNode } from 'react';
import { WORKSPACE_TOPIC } from '../../../lib/features/site-maps/index.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Section } from '../../ui/Section.tsx';
import { useStyles } from '../../ui/styles.ts';
import { Slot } from '../../view/features.tsx';
import { useHostQuery } from '../../view/use-host-query.ts';
import type { FolderAccess } from './folder-access.ts';
import { PendingChanges, Proposals } from './PendingChanges.tsx';
import { SiteBrowser } from './SiteBrowser.tsx';
import { workspaceStrings } from './strings.ts';
import { TransferButtons } from './TransferButtons.tsx';
import css from './WorkspaceSettings.css?inline';

declare module '../../view/features.tsx' {
  interface Slots {
    /** At the end of Site memory in Settings, where files can be picked. */
    siteMemory?: ComponentType;
  }
}

export function WorkspaceSettings({ access }: { access: FolderAccess }): ReactNode {
  useStyles(css);
  const strings = useStrings(workspaceStrings);
  const { data, error } = useHostQuery(WORKSPACE_TOPIC, 'workspace.overview');
  const sites = data?.sites ?? [];
  const counts = fill(strings.workspaceCounts, {
    sites: sites.filter(({ host }) => host).length,
    files: sites.reduce((sum, { files }) => sum + files, 0),
  });
  const origin = data?.origin ? `${fill(strings.workspaceOrigin, { name: data.origin })} · ` : '';
  return (
    <Section title={strings.workspaceTitle}>
      {error && <p className="callout danger">{error.message}</p>}
      {data && <p className="muted">{sites.length ? origin + counts : strings.workspaceEmpty}</p>}
      <TransferButtons access={access} />
      {data && (
        <div className="stack workspace-lists">
          <Proposals proposals={data.proposals} />
          <PendingChanges changes={data.changes} />
          <SiteBrowser sites={data.sites} scopes={data.scopes} />
        </div>
      )}
      {'store' in access && <Slot name="siteMemory" />}
    </Section>
  );
}
