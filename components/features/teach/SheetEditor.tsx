import { type ReactNode, useState } from 'react';
import { attempt } from '../../../lib/base/failure.ts';
import type { Sheet } from '../../../lib/features/teach/replay/sheets.ts';
import { readingsOf, toPasted } from '../../../lib/features/teach/table/cells.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Chip } from '../../ui/buttons.tsx';
import { Form, TextArea, TextField } from '../../ui/fields.tsx';
import { useSession } from '../../view/session-context.ts';
import { teachStrings } from './strings.ts';
import { offerUndo } from './undo.ts';

export function SheetEditor({ sheet, onDone }: { sheet: Sheet; onDone(): void }): ReactNode {
  const strings = useStrings(teachStrings);
  const session = useSession();
  const [name, setName] = useState(sheet.name);
  const [text, setText] = useState<string>();

  async function save(): Promise<void> {
    const rows =
      text === undefined ? sheet.rows : (readingsOf(text)[0]?.rows ?? []).filter((row) => row.some(Boolean));
    if (!(await session.command('replay.editSheet', { id: sheet.id, name, rows }))) return;
    offerUndo(fill(strings.teachChanged, { name: sheet.name }), () =>
      session.command('replay.editSheet', sheet),
    );
    onDone();
  }

  async function remove(): Promise<void> {
    const removed = await attempt(() => session.request('replay.removeSheet', sheet.id));
    if (!removed.ok) return session.notify(removed.failure);
    offerUndo(fill(strings.teachDeleted, { name: sheet.name }), () =>
      session.command('replay.restoreSheet', removed.value),
    );
  }

  return (
    <Form className="stack" onSubmit={save}>
      <TextField label={strings.teachName} required maxLength={200} value={name} onChange={setName} />
      {!sheet.run && (
        <TextArea
          label={strings.teachTable}
          rows={8}
          wrap="off"
          value={text ?? toPasted(sheet.rows)}
          onChange={setText}
        />
      )}
      <div className="actions">
        <Chip primary type="submit" label={strings.teachSave} />
        <Chip label={strings.teachCancel} onClick={onDone} />
        <Chip label={strings.teachDelete} onClick={remove} />
      </div>
    </Form>
  );
}
