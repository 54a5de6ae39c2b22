import { type ReactNode, useState } from 'react';
import { DEFAULT_CONTEXT_TOKENS, nameOfFile } from '../../../lib/models/on-device/offered.ts';
import type { ModelChoice } from '../../../lib/store/model-choice.ts';
import { modelStrings } from '../../strings/models.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { Button, LinkButton } from '../../ui/buttons.tsx';
import { Form, Select } from '../../ui/fields.tsx';
import { useSession } from '../../view/session-context.ts';
import { ContextField } from '../form/ContextField.tsx';
import { FormTitle } from '../form/FormTitle.tsx';

interface StoredModelFormProps {
  saved: ModelChoice;
  onBack(): void;
  onChosen(): void;
}

/** How wllama runs a model. Its thinking has no levels. */
export function StoredModelForm({ saved, onBack, onChosen }: StoredModelFormProps): ReactNode {
  const strings = useStrings(modelStrings);
  const session = useSession();
  const [choice, setChoice] = useState(saved);
  const edit = (fields: Partial<ModelChoice>): void => setChoice({ ...choice, ...fields });

  async function save(): Promise<void> {
    if (await session.command('models.choose', { choice })) onChosen();
  }

  async function remove(): Promise<void> {
    if (await session.command('device.remove', choice.id)) onBack();
  }

  return (
    <Form className="stack loose" onSubmit={save}>
      <FormTitle name={nameOfFile(choice.id)} onBack={onBack}>
        {strings.modelStaysHere}
      </FormTitle>
      <div className="model-pair">
        <Select
          label={strings.modelThinking}
          value={(choice.thinking ?? 'off') === 'off' ? 'off' : 'medium'}
          values={['off', 'medium']}
          nameOf={(level) => (level === 'off' ? strings.modelThinking_off : strings.modelThinking_on)}
          onChange={(level) => edit({ thinking: level === 'off' ? undefined : level })}
        />
        <ContextField choice={choice} otherwise={String(DEFAULT_CONTEXT_TOKENS)} onChange={edit} />
      </div>
      <p className="muted">{strings.modelContextCosts}</p>
      <Button primary label={strings.modelSave} type="submit" />
      <LinkButton label={strings.modelDeleteFile} onClick={remove} />
    </Form>
  );
}
