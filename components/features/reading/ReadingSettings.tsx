import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { addedStrings } from '../../strings/added.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { IconButton } from '../../ui/buttons.tsx';
import { Switch } from '../../ui/fields.tsx';
import { Section } from '../../ui/Section.tsx';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';

/** The switch for the site in front, and the other sites for which it is on. */
export function ReadingSettings(): ReactNode {
  const strings = useStrings(addedStrings);
  const session = useSession();
  const url = useSessionState(({ tab }) => tab.url);
  const { here, domains: sites } = useHostQuery('settings', 'reading.neverRead', url).data ?? {};
  const others = sites?.filter((site) => site !== here) ?? [];
  // A visitor of a site's own chat sees the switch only to turn it off.
  const isNeedless = useSessionState(({ modelFixed }) => modelFixed) && !sites?.length;
  if (!sites || isNeedless || (!here && !others.length)) return null;

  const set = (domain: string, never: boolean): void =>
    void session.command('reading.setNeverRead', { domain, never });

  return (
    <Section title={strings.neverReadTitle}>
      {here && (
        <div>
          <Switch
            className="row spread"
            label={strings.neverRead}
            checked={sites.includes(here)}
            onChange={(never) => set(here, never)}
          />
          <div className="muted">{fill(strings.neverReadHint, { site: here })}</div>
        </div>
      )}
      {others.length > 0 && (
        <div>
          <div className="muted">{strings.neverReadList}</div>
          {others.map((site) => (
            <div key={site} className="row spread">
              <span className="truncate">{site}</span>
              <IconButton
                icon={X}
                label={fill(strings.neverReadRemove, { site })}
                onClick={() => set(site, false)}
              />
            </div>
          ))}
        </div>
      )}
    </Section>
  );
}
