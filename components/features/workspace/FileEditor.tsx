import { type ReactNode, useState } from 'react';
import { attempt } from '../../../lib/base/failure.ts';
import { fileName } from '../../../lib/features/site-maps/index.ts';
import type { Undo } from '../../../lib/features/workspace/index.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Chip } from '../../ui/buttons.tsx';
import { Problem } from '../../ui/Callout.tsx';
import { Form, TextArea, TextField } from '../../ui/fields.tsx';
import { useSession } from '../../view/session-context.ts';
import { workspaceStrings } from './strings.ts';

export interface Edited {
  words: string;
  edits: Undo;
}

interface FileEditorProps {
  path: string;
  /** Absent for a file that is binary, or too long to show whole. */
  text?: string;
  onDone(edited?: Edited): void;
}

export function FileEditor({ path, text, onDone }: FileEditorProps): ReactNode {
  const strings = useStrings(workspaceStrings);
  const session = useSession();
  const [to, setTo] = useState(path);
  const [typed, setTyped] = useState<string>();
  const [failure, setFailure] = useState<string>();
  async function change(words: string, how: { to?: string; text?: string }): Promise<void> {
    const edits = await attempt(() => session.request('workspace.edit', { path, ...how }));
    if (edits.ok) onDone({ words: fill(words, { name: fileName(path) }), edits: edits.value });
    else setFailure(edits.failure.message);
  }
  return (
    <Form className="stack" onSubmit={() => change(strings.workspaceChanged, { to, text: typed })}>
      <TextField label={strings.workspaceFilePath} required value={to} onChange={setTo} />
      {text !== undefined && (
        <TextArea
          label={strings.workspaceFileText}
          rows={12}
          wrap="off"
          value={typed ?? text}
          onChange={setTyped}
        />
      )}
      <Problem text={failure} />
      <div className="actions">
        <Chip primary type="submit" label={strings.workspaceSaveFile} />
        <Chip label={strings.workspaceCancelEdit} onClick={() => onDone()} />
        <Chip label={strings.workspaceDeleteFile} onClick={() => change(strings.workspaceDeleted, {})} />
      </div>
    </Form>
  );
}
