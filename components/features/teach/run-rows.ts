import type { Session } from '../../../lib/host/store.ts';
import { fill } from '../../strings/use-strings.ts';
import type { teachStrings } from './strings.ts';

/** Runs the `count` rows that the table with this id has left, or `only` those. */
export function runRows(
  session: Session,
  { id, action, count, only }: { id: string; action: string; count: number; only?: number[] },
  strings: typeof teachStrings,
): Promise<boolean> {
  const text = fill(count === 1 ? strings.teachRowMessage : strings.teachRowsMessage, {
    name: action,
    count,
  });
  return session.command('chat.send', {
    text,
    call: { name: 'teach.rows', arguments: { id, ...(only && { only }) } },
  });
}
