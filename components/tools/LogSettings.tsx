import { type ReactNode, useState } from 'react';
import { toFailure } from '../../lib/base/failure.ts';
import type { LogEvent } from '../../lib/tools/log-events.ts';
import { permissionStrings } from '../strings/permissions.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { Chip, LinkButton } from '../ui/buttons.tsx';
import { download } from '../ui/download.ts';
import { Section } from '../ui/Section.tsx';
import { useStyles } from '../ui/styles.ts';
import { useSession } from '../view/session-context.ts';
import { useHostQuery } from '../view/use-host-query.ts';
import css from './LogSettings.css?inline';

const PAGE = 80;

export function LogSettings(): ReactNode {
  useStyles(css);
  const strings = useStrings(permissionStrings);
  const session = useSession();
  const [open, setOpen] = useState(false);

  async function exportLog(): Promise<void> {
    const json = JSON.stringify(await session.request('log.read', {}), null, 2);
    download(new Blob([json], { type: 'application/json' }), 'sidelong-log.json');
  }

  return (
    <Section title={strings.logTitle}>
      <p className="muted">{strings.logAbout}</p>
      <div className="actions">
        <Chip
          label={open ? strings.logHide : strings.logView}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        />
        <Chip
          label={strings.logExport}
          onClick={() => exportLog().catch((error: unknown) => session.notify(toFailure(error)))}
        />
        <Chip label={strings.logClear} onClick={() => session.command('log.clear')} />
      </div>
      {open && <Events />}
    </Section>
  );
}

function Events(): ReactNode {
  const strings = useStrings(permissionStrings);
  const [limit, setLimit] = useState(PAGE);
  const { data: log } = useHostQuery('log', 'log.read', { limit });
  if (!log) return null;
  return (
    <div className="log-events">
      <p className="muted" role="status">
        {fill(strings.logCount, { count: log.eventCount })}
      </p>
      {log.events.toReversed().map((event) => (
        <Event key={event.id} event={event} />
      ))}
      {log.eventCount > limit && (
        <LinkButton label={strings.logOlder} onClick={() => setLimit(limit + PAGE)} />
      )}
    </div>
  );
}

function Event({ event }: { event: LogEvent }): ReactNode {
  const { id: _, timestamp, type, ...fields } = event;
  const subject = [fields.name, fields.role, fields.tool, fields.code].filter(
    (each) => typeof each === 'string',
  );
  return (
    <details>
      <summary className="truncate" data-failed={fields.ok === false || type === 'error' || undefined}>
        <time dateTime={timestamp}>{new Date(timestamp).toLocaleTimeString()}</time>{' '}
        {[type, ...subject].join(' · ')}
      </summary>
      <pre>{JSON.stringify({ timestamp, ...fields }, null, 2)}</pre>
    </details>
  );
}
