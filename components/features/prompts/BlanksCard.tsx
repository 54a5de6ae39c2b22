import { type ReactNode, useState } from 'react';
import { useStore } from 'zustand';
import { useStrings } from '../../strings/use-strings.ts';
import { Button } from '../../ui/buttons.tsx';
import { DockCard } from '../../ui/DockCard.tsx';
import { Form, TextField } from '../../ui/fields.tsx';
import { useDraft } from '../../view/draft.ts';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { type Asked, askedIn } from './asked.ts';
import { sendPrompt } from './begin-prompt.ts';
import { blanksIn, filledIn, SELECTION } from './blanks.ts';
import { promptStrings } from './strings.ts';

export function BlanksCard({ name, text, shelf }: Asked): ReactNode {
  const session = useSession();
  const strings = useStrings(promptStrings);
  const selection = useStore(useDraft(), (draft) => draft.selection);
  const [values, setValues] = useState(new Map<string, string>());
  const isHere = useSessionState(({ conversation }) => conversation.shelf === shelf);
  // It stays mounted, so what was typed outlasts a look at another site.
  if (!isHere) return null;
  const takesSelection = blanksIn(text).includes(SELECTION);
  const isWaiting = takesSelection && !selection;
  const close = (): void => askedIn(session).setState({ prompt: undefined });
  const send = async (): Promise<unknown> =>
    (await sendPrompt(session, filledIn(text, values), takesSelection ? selection : undefined)) && close();
  return (
    <DockCard title={name} onClose={close}>
      <Form className="stack" onSubmit={send}>
        {blanksIn(text)
          .filter((blank) => blank !== SELECTION)
          .map((blank, at) => (
            <TextField
              key={blank}
              label={blank}
              required
              autoFocus={!at}
              dir="auto"
              value={values.get(blank) ?? ''}
              onChange={(value) => setValues(new Map(values).set(blank, value))}
            />
          ))}
        {isWaiting && <p role="status">{strings.promptSelect}</p>}
        <div className="actions">
          <Button primary type="submit" label={strings.promptRun} disabled={isWaiting} />
        </div>
      </Form>
    </DockCard>
  );
}
