import { type FormEvent, type ReactNode, useState } from 'react';
import { useStrings } from '../../strings/use-strings.ts';
import { Problem } from '../../ui/Problem.tsx';
import { useAction } from '../../ui/use-action.ts';
import { useSession } from '../../view/session-context.ts';
import { mcpStrings } from './strings.ts';

export function McpServerForm({ onDone }: { onDone(): void }): ReactNode {
  const strings = useStrings(mcpStrings);
  const session = useSession();
  const { busy, failure, run } = useAction();
  const [draft, setDraft] = useState({ name: '', url: '', headers: '' });

  async function add(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (await run(() => session.request('mcp.addServer', draft))) onDone();
  }

  return (
    <form className="connection-form" onSubmit={add}>
      <label className="field">
        {strings.mcpUrl}
        <input
          // biome-ignore lint/a11y/noAutofocus: the form replaces the button that had the focus
          autoFocus
          required
          type="url"
          placeholder="https://example.com/mcp"
          value={draft.url}
          onChange={({ target }) => setDraft({ ...draft, url: target.value })}
        />
      </label>
      <label className="field">
        {strings.mcpName}
        <input
          maxLength={60}
          value={draft.name}
          onChange={({ target }) => setDraft({ ...draft, name: target.value })}
        />
      </label>
      <label className="field">
        {strings.mcpHeaders}
        <textarea
          rows={2}
          spellCheck={false}
          autoComplete="off"
          placeholder="Authorization: Bearer …"
          value={draft.headers}
          onChange={({ target }) => setDraft({ ...draft, headers: target.value })}
        />
      </label>
      <Problem text={failure?.message} />
      <div className="actions">
        <button type="submit" className="button primary" disabled={busy}>
          {busy ? strings.mcpConnecting : strings.mcpSave}
        </button>
        <button type="button" className="button" onClick={onDone}>
          {strings.mcpCancel}
        </button>
      </div>
    </form>
  );
}
