import { type ReactNode, useState } from 'react';
import { attempt } from '../../../lib/base/failure.ts';
import type { ListedAction } from '../../../lib/features/site-maps/index.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Chip } from '../../ui/buttons.tsx';
import { deferred } from '../../ui/deferred.tsx';
import { download } from '../../ui/download.ts';
import { Form, TextField } from '../../ui/fields.tsx';
import { useStyles } from '../../ui/styles.ts';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { type ActionBodyProps, formFields, RunForm, useKept } from '../site-maps/index.ts';
import { teachStrings } from './strings.ts';
import css from './Teach.css?inline';
import { offerUndo } from './undo.ts';

const TableForm = deferred(async () => (await import('./TableForm.tsx')).TableForm);

function Manage({ action, onDone }: { action: ListedAction; onDone(): void }): ReactNode {
  const strings = useStrings(teachStrings);
  const session = useSession();
  const [to, setTo] = useState({ name: action.name, description: action.description });
  async function change(given?: typeof to): Promise<void> {
    const edits = await attempt(() => session.request('teach.manage', { name: action.name, to: given }));
    if (!edits.ok) return session.notify(edits.failure);
    const words = fill(given ? strings.teachChanged : strings.teachDeleted, { name: action.name });
    offerUndo(words, () => session.command('workspace.undo', edits.value));
    onDone();
  }
  return (
    <Form className="stack" onSubmit={() => change(to)}>
      <TextField
        label={strings.teachName}
        required
        pattern="[\w.\-]+"
        value={to.name}
        onChange={(name) => setTo({ ...to, name: name.replace(/\s/g, '_') })}
      />
      <TextField
        label={strings.teachDescription}
        value={to.description}
        onChange={(description) => setTo({ ...to, description })}
      />
      <p className="muted">{strings.teachEditHint}</p>
      <div className="actions">
        <Chip primary type="submit" label={strings.teachSave} />
        <Chip label={strings.teachDelete} onClick={() => change()} />
      </div>
    </Form>
  );
}

/** One action, wherever it is opened: to run once or for each row of a table, or to change. */
export function ActionBody({ action, onSent }: ActionBodyProps): ReactNode {
  useStyles(css);
  const strings = useStrings(teachStrings);
  const session = useSession();
  const isEditable = useSessionState(({ features }) => features.includes('teach'));
  const [editing, setEditing] = useState(false);
  // The rows often lie in another tab. With none kept, not even an empty text, the single form shows.
  const [{ rows }, keep] = useKept(`rows ${action.name}`);
  const table = rows !== undefined;

  async function exportMap(): Promise<void> {
    const text = await attempt(() => session.request('replay.exportMap', action.name));
    if (text.ok) download(new Blob([text.value], { type: 'application/json' }), 'actions.json');
    else session.notify(text.failure);
  }

  function sent(): void {
    keep({});
    onSent();
  }

  if (editing) return <Manage action={action} onDone={onSent} />;
  return (
    <>
      {table ? (
        <TableForm action={action} text={rows} onChange={(text) => keep({ rows: text })} onSent={sent} />
      ) : (
        <RunForm action={action} onSent={onSent} />
      )}
      <div className="actions teach-more">
        {formFields(action.input_schema).length > 0 && (
          <Chip
            label={table ? strings.teachRunOnce : strings.teachRunTable}
            onClick={() => keep(table ? {} : { rows: '' })}
          />
        )}
        {isEditable && <Chip label={strings.teachEdit} onClick={() => setEditing(true)} />}
        {isEditable && <Chip label={strings.teachExportMap} onClick={exportMap} />}
      </div>
    </>
  );
}
