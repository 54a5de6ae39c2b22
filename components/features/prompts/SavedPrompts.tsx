import { Pencil, Pin, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { toFailure } from '../../../lib/base/failure.ts';
import { newId } from '../../../lib/base/id.ts';
import type { SavedPrompt } from '../../../lib/features/prompts/commands.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Button, IconButton } from '../../ui/buttons.tsx';
import { Section } from '../../ui/Section.tsx';
import { useStyles } from '../../ui/styles.ts';
import { FailureText } from '../../view/FailureText.tsx';
import { Screen } from '../../view/Screen.tsx';
import { useHostQuery } from '../../view/use-host-query.ts';
import { PromptForm, siteName } from './PromptForm.tsx';
import css from './SavedPrompts.css?inline';
import { promptStrings } from './strings.ts';

export function SavedPromptsScreen(): ReactNode {
  return (
    <Screen title={useStrings(promptStrings).promptsTitle}>
      <div className="column">
        <SavedPrompts />
      </div>
    </Screen>
  );
}

export function SavedPromptsSection(): ReactNode {
  return (
    <Section title={useStrings(promptStrings).promptsTitle}>
      <SavedPrompts />
    </Section>
  );
}

function SavedPrompts(): ReactNode {
  useStyles(css);
  const strings = useStrings(promptStrings);
  const { data: prompts = [], error } = useHostQuery('prompts', 'prompts.list', { all: true });
  const [editing, setEditing] = useState<SavedPrompt>();
  const [returning, setReturning] = useState(false);

  if (error) return <FailureText failure={toFailure(error)} />;
  if (editing) {
    const close = (): void => {
      setEditing(undefined);
      setReturning(true);
    };
    return (
      <PromptForm initial={editing} saved={prompts.some(({ id }) => id === editing.id)} onClose={close} />
    );
  }
  return (
    <div className="stack loose">
      <p className="muted">{strings.promptsHint}</p>
      {prompts.map((prompt) => (
        <div key={prompt.id} className="row saved-prompt">
          <bdi className="truncate">{prompt.name}</bdi>
          {prompt.pinned && <Pin role="img" aria-label={strings.promptPinned} />}
          <span className="muted truncate">
            {prompt.site ? siteName(prompt.site) : strings.promptAllSites}
          </span>
          <IconButton
            icon={Pencil}
            label={fill(strings.promptEdit, { name: prompt.name })}
            onClick={() => setEditing(prompt)}
          />
        </div>
      ))}
      <div className="actions">
        <Button
          icon={Plus}
          label={strings.promptAdd}
          // Takes the focus back from the form that closed.
          autoFocus={returning}
          onClick={() => setEditing({ id: newId(), name: '', text: '', pinned: false })}
        />
      </div>
    </div>
  );
}
