import { type ReactNode, useState } from 'react';
import { useStrings } from '../../strings/use-strings.ts';
import { Button } from '../../ui/buttons.tsx';
import { Problem } from '../../ui/Callout.tsx';
import { Form, TextArea, TextField } from '../../ui/fields.tsx';
import { useAction } from '../../ui/use-action.ts';
import { useSession } from '../../view/session-context.ts';
import { mcpStrings } from './strings.ts';

export function McpServerForm({ onDone }: { onDone(): void }): ReactNode {
  const strings = useStrings(mcpStrings);
  const session = useSession();
  const { busy, failure, run } = useAction();
  const [draft, setDraft] = useState({ name: '', url: '', headers: '' });

  async function add(): Promise<void> {
    if (await run(() => session.request('mcp.addServer', draft))) onDone();
  }

  return (
    <Form className="stack loose" onSubmit={add}>
      <TextField
        label={strings.mcpUrl}
        // The form replaces the button that had the focus.
        autoFocus
        required
        type="url"
        placeholder="https://example.com/mcp"
        value={draft.url}
        onChange={(url) => setDraft({ ...draft, url })}
      />
      <TextField
        label={strings.mcpName}
        maxLength={60}
        value={draft.name}
        onChange={(name) => setDraft({ ...draft, name })}
      />
      <TextArea
        label={strings.mcpHeaders}
        rows={2}
        spellCheck={false}
        autoComplete="off"
        placeholder="Authorization: Bearer …"
        value={draft.headers}
        onChange={(headers) => setDraft({ ...draft, headers })}
      />
      <Problem text={failure?.message} />
      <div className="actions">
        <Button
          primary
          label={busy ? strings.mcpConnecting : strings.mcpSave}
          type="submit"
          disabled={busy}
        />
        <Button label={strings.mcpCancel} onClick={onDone} />
      </div>
    </Form>
  );
}
