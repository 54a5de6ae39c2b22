import type { ReactNode } from 'react';
import type { Sheet } from '../../../lib/features/teach/replay/cards.ts';
import { toCsv } from '../../../lib/features/teach/replay/table.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Chip } from '../../ui/buttons.tsx';
import { download } from '../../ui/download.ts';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { Card } from './Card.tsx';
import { runRows } from './run-rows.ts';
import { teachStrings } from './strings.ts';

const SHOWN_ROWS = 500;

/** Collected items, or the rows of a table with how each has gone. */
export function SheetCard({
  sheet: { action, columns, rows, incomplete, run: table },
}: {
  sheet: Sheet;
}): ReactNode {
  const strings = useStrings(teachStrings);
  const session = useSession();
  const results = table?.results;
  const busy = useSessionState(({ run }) => run !== null);
  const running = useSessionState(({ run, conversation: { messages } }) => {
    const prompt = messages.at(-2);
    return run !== null && prompt?.role === 'user' && prompt.call?.name === 'teach.rows';
  });

  function resultOf(at: number): string {
    const { status, message } = results?.[at] ?? {};
    if (!status) return running ? strings.teachResult_waiting : strings.teachResult_skipped;
    if (status === 'running' && !running) return strings.teachResult_stopped;
    return [strings[`teachResult_${status}`], message].filter(Boolean).join(': ');
  }

  const header = results ? [...columns, strings.teachResult] : columns;
  const body = results ? rows.map((row, at) => [...row, resultOf(at)]) : rows;
  const count = rows.length;
  const done = results?.filter(({ status }) => status === 'done').length ?? 0;
  const left = count - (results?.length ?? count);
  const summary = fill(results ? strings.teachProgress : strings.teachItemCount, { done, count });
  const exportCsv = (): void =>
    download(new Blob([toCsv([header, ...body])], { type: 'text/csv' }), `${action}.csv`);
  return (
    <Card
      part="sheet"
      title={fill(strings.teachResults, { name: action })}
      buttons={
        <>
          {table && left > 0 && !busy && (
            <Chip
              primary
              label={strings.teachRunRest}
              onClick={() => runRows(session, { id: table.id, action, count: left }, strings)}
            />
          )}
          <Chip label={strings.teachExportCsv} onClick={exportCsv} />
        </>
      }
    >
      <p className="muted" role="status">
        {summary} {count > SHOWN_ROWS && fill(strings.teachMoreRows, { count })}
      </p>
      {incomplete && <p className="callout warning">{incomplete}</p>}
      {results && running && <progress aria-label={summary} value={results.length - 1} max={count} />}
      <table className="teach-table">
        <thead>
          <tr>
            {header.map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {body.slice(0, SHOWN_ROWS).map((cells, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: rows may repeat, and never move
            <tr key={at}>
              {cells.map((cell, column) => (
                <td
                  key={header[column]}
                  dir="auto"
                  data-result={column === columns.length ? results?.[at]?.status : undefined}
                >
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}
