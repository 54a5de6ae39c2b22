import type { ReactNode } from 'react';
import { useStrings } from '../../strings/use-strings.ts';
import { useSession } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { readingStrings } from './strings.ts';

/** The choice holds for later summaries too. */
export function SummaryLength(): ReactNode {
  const strings = useStrings(readingStrings);
  const session = useSession();
  const { data: settings } = useHostQuery('settings', 'settings.read');
  return (
    <select
      className="chip"
      aria-label={strings.summaryLength}
      value={settings?.summaryLength ?? 'usual'}
      onChange={({ target: { value } }) =>
        session.command('settings.update', { summaryLength: value === 'usual' ? null : value })
      }
    >
      {(['short', 'usual', 'long'] as const).map((length) => (
        <option key={length} value={length}>
          {strings[`summaryLength_${length}`]}
        </option>
      ))}
    </select>
  );
}
