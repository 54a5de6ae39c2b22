import { type ReactNode, useState } from 'react';
import { attempt } from '../../../lib/base/failure.ts';
import type { ListedAction } from '../../../lib/features/site-maps/index.ts';
import { parseTable } from '../../../lib/features/teach/replay/table.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Button, Chip } from '../../ui/buttons.tsx';
import { download } from '../../ui/download.ts';
import { TextArea } from '../../ui/fields.tsx';
import { useSession, useSessionState } from '../../view/session-context.ts';
import {
  argumentOf,
  type FormField,
  formFields,
  RunForm,
  siteStrings,
  useKept,
  useSiteActions,
} from '../site-maps/index.ts';
import { Card } from './Card.tsx';
import { runRows } from './run-rows.ts';
import { teachStrings } from './strings.ts';

/** A cell is what a person wrote, where a form's choice is JSON. One that does not fit is left for the host to refuse. */
function cellValue(field: FormField, cell = ''): unknown {
  if (!cell) return undefined;
  if (field.kind !== 'choice') return argumentOf(field, cell) ?? (cell === 'null' ? null : cell);
  return field.choices.find((choice) => String(choice).toLowerCase() === cell.toLowerCase()) ?? cell;
}

interface TableFormProps {
  action: ListedAction;
  text: string;
  onChange(text: string): void;
  onSent(): void;
}

function TableForm({ action, text, onChange, onSent }: TableFormProps): ReactNode {
  const strings = useStrings(teachStrings);
  const session = useSession();
  const [fault, setFault] = useState<string>();
  const fields = formFields(action.input_schema);
  const names = fields.map(({ name }) => name);

  async function run(): Promise<void> {
    const table = await attempt(() => parseTable(text, names));
    if (!table.ok) return setFault(table.failure.message);
    const rows = table.value.map((cells) =>
      Object.fromEntries(
        fields
          .map((field, at) => [field.name, cellValue(field, cells[at])])
          .filter(([, value]) => value !== undefined),
      ),
    );
    const id = await attempt(() => session.request('replay.setTable', { action: action.name, rows }));
    if (!id.ok) return setFault(id.failure.message);
    if (await runRows(session, { id: id.value, action: action.name, count: rows.length }, strings)) onSent();
  }

  return (
    <>
      <TextArea label={strings.teachTable} rows={5} wrap="off" value={text} onChange={onChange} />
      <p className="muted">{fill(strings.teachTableHint, { columns: names.join(', ') })}</p>
      {fault && (
        <p className="callout danger" role="alert">
          {fault}
        </p>
      )}
      <div className="actions">
        <Button primary label={strings.teachRunRows} onClick={run} />
      </div>
    </>
  );
}

/** One action, to run once or for each row of a table. */
export function RunCard({ name, saved }: { name: string; saved?: boolean }): ReactNode {
  const strings = useStrings(teachStrings);
  const site = useStrings(siteStrings);
  const session = useSession();
  const hasWorkspace = useSessionState(({ features }) => features.includes('workspace'));
  const { data: actions, error, isFetching } = useSiteActions();
  const action = actions?.find((each) => each.name === name);
  // The rows often lie in another tab. With none kept, not even an empty text, the single form shows.
  const [{ rows }, keep] = useKept(`rows ${name}`);
  const table = rows !== undefined;
  // In the extension the card stays with its tab, which may be on a page that the action is not for.
  if (!action && (hasWorkspace || isFetching)) return null;
  if (!action) {
    return (
      <Card part="chosen" title={name}>
        <p className="callout danger">{error?.message ?? site.siteActionsNone}</p>
      </Card>
    );
  }
  const close = (): void => void session.command('replay.close', 'chosen');

  async function exportMap(): Promise<void> {
    const text = await attempt(() => session.request('replay.exportMap', name));
    if (text.ok) download(new Blob([text.value], { type: 'application/json' }), 'actions.json');
    else session.notify(text.failure);
  }

  const buttons = (
    <>
      {formFields(action.input_schema).length > 0 && (
        <Chip
          label={table ? strings.teachRunOnce : strings.teachRunTable}
          onClick={() => keep(table ? {} : { rows: '' })}
        />
      )}
      {hasWorkspace && <Chip label={strings.teachExportMap} onClick={exportMap} />}
    </>
  );
  return (
    <Card part="chosen" title={name} buttons={buttons}>
      {saved && !table && (
        <p className="muted" role="status">
          {strings.teachSaved}
        </p>
      )}
      {table ? (
        <TableForm
          action={action}
          text={rows}
          onChange={(text) => keep({ rows: text })}
          onSent={() => {
            keep({});
            close();
          }}
        />
      ) : (
        <RunForm action={action} onSent={close} />
      )}
    </Card>
  );
}
