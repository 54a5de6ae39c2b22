import { type ReactNode, useContext, useState } from 'react';
import { attempt, unwrap } from '../../../lib/base/failure.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { Button } from '../../ui/buttons.tsx';
import { Problem } from '../../ui/Callout.tsx';
import { Form, TextArea, TextField } from '../../ui/fields.tsx';
import { useAction } from '../../ui/use-action.ts';
import { useSession } from '../../view/session-context.ts';
import { AllowSignIn } from '../../view/sign-in.ts';
import { mcpStrings } from './strings.ts';

export function McpServerForm({ onDone }: { onDone(): void }): ReactNode {
  const strings = useStrings(mcpStrings);
  const session = useSession();
  const { busy, failure, run } = useAction();
  const [draft, setDraft] = useState({ name: '', url: '', headers: '' });

  const allow = useContext(AllowSignIn);
  // Set once the server has asked for a sign-in, and the user has seen where.
  const [asked, setAsked] = useState<{ url: string; message: string }>();
  const signIn = asked?.url === draft.url;

  async function add(): Promise<void> {
    if (signIn) await allow();
    const outcome = await attempt(() => session.request('mcp.addServer', { ...draft, signIn }));
    if (outcome.ok) onDone();
    else if (outcome.failure.code === 'mcp_sign_in' && !signIn)
      setAsked({ url: draft.url, message: outcome.failure.message });
    else unwrap(outcome);
  }

  return (
    <Form className="stack loose" onSubmit={() => run(add)}>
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
      <div role="status">{signIn && asked.message}</div>
      <Problem text={failure?.message} />
      <div className="actions">
        <Button
          primary
          label={busy ? strings.mcpConnecting : signIn ? strings.mcpSignIn : strings.mcpSave}
          type="submit"
          disabled={busy}
        />
        <Button label={strings.mcpCancel} onClick={onDone} />
      </div>
    </Form>
  );
}
