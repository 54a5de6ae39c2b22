import type { ReactNode } from 'react';
import { permissionStrings } from '../strings/permissions.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { Chip } from '../ui/buttons.tsx';
import { Section } from '../ui/Section.tsx';
import { useStyles } from '../ui/styles.ts';
import { Slot } from '../view/features.tsx';
import { useSession } from '../view/session-context.ts';
import { useHostQuery } from '../view/use-host-query.ts';
import { placeName } from './labels.ts';
import css from './PermissionSettings.css?inline';

interface Permission {
  key: string;
  name: string;
  origin: string;
  revoke(): void;
}

export function PermissionSettings(): ReactNode {
  useStyles(css);
  const strings = useStrings(permissionStrings);
  const session = useSession();

  const { data } = useHostQuery('permissions', 'permissions.list');
  const tabs = data?.tabs.map(({ id, title, origin }) => ({
    key: String(id),
    name: title,
    origin,
    revoke: () => session.command('permissions.revokeTab', { id }),
  }));
  const grants = data?.grants.map((grant) => ({
    key: `${grant.origin} ${grant.tool}`,
    name: grant.tool,
    origin: grant.origin,
    revoke: () => session.command('permissions.revokeGrant', grant),
  }));
  return (
    <Section title={strings.permissionsTitle}>
      <Slot name="permissions" />
      {tabs && <List title={strings.permissionsTabs} empty={strings.permissionsNoTabs} items={tabs} />}
      {grants && (
        <List title={strings.permissionsGrants} empty={strings.permissionsNoGrants} items={grants} />
      )}
    </Section>
  );
}

function List({ title, empty, items }: { title: string; empty: string; items: Permission[] }): ReactNode {
  const strings = useStrings(permissionStrings);
  return (
    <div className="permissions">
      <h3>{title}</h3>
      {!items.length && <p className="muted">{empty}</p>}
      <ul aria-label={title}>
        {items.map(({ key, name, origin, revoke }) => (
          <li key={key} className="row">
            <div className="row-text">
              <span className="truncate">{name}</span>
              <span className="muted">{placeName(origin, strings)}</span>
            </div>
            <Chip
              label={strings.permissionsRevoke}
              aria-label={fill(strings.permissionsRevokeOne, { name, site: placeName(origin, strings) })}
              onClick={revoke}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}
