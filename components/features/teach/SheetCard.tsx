import { type ReactNode, useState } from 'react';
import { attempt } from '../../../lib/base/failure.ts';
import type { JsonObject } from '../../../lib/base/json.ts';
import { toCsv } from '../../../lib/base/sheet/csv.ts';
import type { Sheet } from '../../../lib/features/teach/replay/sheets.ts';
import { TEACH_TOPIC } from '../../../lib/features/teach/replay/topic.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Chip } from '../../ui/buttons.tsx';
import { download } from '../../ui/download.ts';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { Card } from './Card.tsx';
import { gridOf, isSafeToRetry, outcomeOf } from './outcomes.ts';
import { RowProblem } from './RowProblem.tsx';
import { runRows } from './run-rows.ts';
import { SheetEditor } from './SheetEditor.tsx';
import { teachStrings } from './strings.ts';

const SHOWN_ROWS = 500;
const SHOWN_PROBLEMS = 20;

function Shown({ sheet }: { sheet: Sheet }): ReactNode {
  const { id, name, action, rows, incomplete, run: table } = sheet;
  const strings = useStrings(teachStrings);
  const session = useSession();
  const [editing, setEditing] = useState(false);
  const busy = useSessionState(({ run }) => run !== null);
  const isLive = useSessionState(({ run, conversation: { messages } }) => {
    const prompt = messages.at(-2);
    return run !== null && prompt?.role === 'user' && prompt.call?.arguments.id === id;
  });
  const results = table?.results ?? [];
  const outcomes = results.map((result) => outcomeOf(result, isLive));
  const where = (wanted: RegExp): number[] =>
    outcomes.flatMap((outcome, at) => (wanted.test(outcome) ? at : []));
  const [left, problems] = [where(/skipped|waiting/), where(/failed|stopped|unsent/)];
  const safe = problems.filter((at) => isSafeToRetry(results[at] ?? null));
  const [header = [], ...body] = gridOf(sheet, isLive, strings);
  const count = rows.length;
  const summary = fill(table ? strings.teachProgress : strings.teachItemCount, {
    done: where(/done/).length,
    count,
  });

  const runRest = (): Promise<boolean> => runRows(session, { id, action, count: left.length }, strings);
  const retry = async (only: number[], input?: JsonObject): Promise<boolean> =>
    (await session.command('replay.retryRows', { id, rows: only, input })) &&
    runRows(session, { id, action, count: only.length, only }, strings);

  async function exportXlsx(): Promise<void> {
    const made = await attempt(async () =>
      (await import('../../../lib/features/teach/table/xlsx.ts')).toXlsx([header, ...body]),
    );
    if (made.ok) download(new Blob([made.value]), `${name}.xlsx`);
    else session.notify(made.failure);
  }

  const title = fill(strings.teachResults, { name });
  if (editing)
    return (
      <Card part="sheet" title={title}>
        <SheetEditor sheet={sheet} onDone={() => setEditing(false)} />
      </Card>
    );
  const buttons = (
    <>
      {!busy && left.length > 0 && <Chip primary label={strings.teachRunRest} onClick={runRest} />}
      {!busy && safe.length > 1 && (
        <Chip label={fill(strings.teachRetryRows, { count: safe.length })} onClick={() => retry(safe)} />
      )}
      <Chip
        label={strings.teachExportCsv}
        onClick={() => download(new Blob([toCsv([header, ...body])], { type: 'text/csv' }), `${name}.csv`)}
      />
      <Chip label={strings.teachExportXlsx} onClick={exportXlsx} />
      {!isLive && <Chip label={strings.teachEditSheet} onClick={() => setEditing(true)} />}
    </>
  );
  return (
    <Card part="sheet" title={title} buttons={buttons}>
      <p className="muted" role="status">
        {summary} {where(/^ran/).length > 0 && `${strings.teachResult_ran}: ${where(/^ran/).length}. `}
        {problems.length > 0 && (
          <strong className="teach-failed">{fill(strings.teachProblems, { count: problems.length })}</strong>
        )}{' '}
        {count > SHOWN_ROWS && fill(strings.teachMoreRows, { count })}
      </p>
      {incomplete && <p className="callout warning">{incomplete}</p>}
      {isLive && <progress aria-label={summary} value={count - left.length} max={count} />}
      {!busy && problems.length > 0 && (
        <ul className="stack tight teach-problems">
          {problems.slice(0, SHOWN_PROBLEMS).map((at) => (
            <RowProblem key={at} sheet={sheet} at={at} onRetry={(input) => retry([at], input)} />
          ))}
        </ul>
      )}
      <table className="teach-table">
        <thead>
          <tr>
            {header.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {body.slice(0, SHOWN_ROWS).map((cells, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: rows may repeat, and never move
            <tr key={at} data-result={outcomes[at]}>
              {cells.map((cell, column) => (
                <td key={header[column]} dir="auto">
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

/** Collected items, or the rows of a table with how each has gone. */
export function SheetCard({ id }: { id: string }): ReactNode {
  const { data: sheet } = useHostQuery(TEACH_TOPIC, 'replay.sheet', id);
  return sheet && <Shown key={sheet.id} sheet={sheet} />;
}
