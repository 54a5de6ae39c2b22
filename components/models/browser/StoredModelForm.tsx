import { type FormEvent, type ReactNode, useState } from 'react';
import { DEFAULT_CONTEXT_TOKENS, nameOfFile } from '../../../lib/models/on-device/offered.ts';
import type { ModelChoice } from '../../../lib/store/model-choice.ts';
import { modelStrings } from '../../strings/models.ts';
import { useStrings } from '../../strings/use-strings.ts';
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

  async function save(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (await session.command('models.choose', { choice })) onChosen();
  }

  async function remove(): Promise<void> {
    if (await session.command('device.remove', choice.id)) onBack();
  }

  return (
    <form className="model-form" onSubmit={save}>
      <FormTitle name={nameOfFile(choice.id)} onBack={onBack}>
        {strings.modelStaysHere}
      </FormTitle>
      <div className="model-pair">
        <label className="field">
          {strings.modelThinking}
          <select
            value={(choice.thinking ?? 'off') === 'off' ? 'off' : 'medium'}
            onChange={({ target }) => edit({ thinking: target.value === 'off' ? undefined : 'medium' })}
          >
            <option value="off">{strings.modelThinking_off}</option>
            <option value="medium">{strings.modelThinking_on}</option>
          </select>
        </label>
        <ContextField choice={choice} otherwise={String(DEFAULT_CONTEXT_TOKENS)} onChange={edit} />
      </div>
      <p className="muted">{strings.modelContextCosts}</p>
      <button type="submit" className="button primary">
        {strings.modelSave}
      </button>
      <button type="button" className="link-button" onClick={remove}>
        {strings.modelDeleteFile}
      </button>
    </form>
  );
}
