import { type MouseEvent, type ReactNode, useState } from 'react';
import { suggestModel } from '../../lib/models/connect/provider-guide.ts';
import { findProvider } from '../../lib/models/providers.ts';
import type { ModelChoice } from '../../lib/store/model-choice.ts';
import { modelStrings } from '../strings/models.ts';
import { useStrings } from '../strings/use-strings.ts';
import { Button, LinkButton } from '../ui/buttons.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { useSession } from '../view/session-context.ts';
import { useHostQuery } from '../view/use-host-query.ts';
import { Destination } from './Destination.tsx';
import type { Draft } from './form/draft.ts';
import { FormTitle } from './form/FormTitle.tsx';
import { KeyLink } from './KeyLink.tsx';
import { KeyNote } from './KeyNote.tsx';
import { ModelOptions } from './ModelOptions.tsx';
import { ModelPicker } from './ModelPicker.tsx';
import { SignIn } from './SignIn.tsx';
import { TestResult } from './TestResult.tsx';
import { useCatalog } from './use-catalog.ts';
import { useConnectionTest } from './use-connection-test.ts';

interface ProviderFormProps {
  draft: Draft;
  saved: boolean;
  onBack(): void;
  onChosen(): void;
}

/** Leaving a field fetches the list, which would move the button away between press and release. */
const keepFocus = (event: MouseEvent): void => event.preventDefault();

export function ProviderForm({ draft, saved, onBack, onChosen }: ProviderFormProps): ReactNode {
  const strings = useStrings(modelStrings);
  const session = useSession();
  const test = useConnectionTest();
  const [fields, setFields] = useState(draft);
  // The list follows the address and key only once they are finished: half an address is someone else's server.
  const [finished, setFinished] = useState(draft);
  const { provider } = draft;
  const { kind, name = provider, baseUrl: usualUrl, workspaceHeader } = findProvider(provider) ?? {};
  const { key: typedKey, ...typed } = fields;
  const key = typedKey || undefined;
  const catalog = useCatalog(finished);
  const { data: hasKey } = useHostQuery('settings', 'models.hasKey', { provider, baseUrl: fields.baseUrl });
  const id = fields.id ?? suggestModel(provider, catalog.models)?.id ?? '';
  const choice: ModelChoice = { ...typed, id, baseUrl: fields.baseUrl?.trim() || undefined };

  function edit(changes: Partial<Draft>): void {
    setFields({ ...fields, ...changes });
    test.clear();
  }

  async function save(chosen: ModelChoice): Promise<void> {
    if (await session.command('models.choose', { choice: chosen, key })) onChosen();
  }

  async function connect(): Promise<void> {
    // Anonymous callers get as few as two requests a minute, and the list has shown that the provider answers.
    const proven = kind === 'free' && !key && catalog.models.some((model) => model.id === id);
    if (proven || (await test.run(choice, key))) await save(choice);
  }

  async function applyFix(fix: Partial<ModelChoice>): Promise<void> {
    edit(fix);
    setFinished({ ...fields, ...fix });
    if (await test.run({ ...choice, ...fix }, key)) await save({ ...choice, ...fix });
  }

  /** After a sign-in, whose key takes the place of any that was typed. */
  async function keepChoice(): Promise<void> {
    if (await session.command('models.choose', { choice })) onChosen();
  }

  async function remove(): Promise<void> {
    if (await session.command('models.remove', provider)) onBack();
  }

  return (
    <Form className="stack loose" onSubmit={connect}>
      <FormTitle name={kind === 'custom' ? strings.modelCustom : name} onBack={onBack}>
        <Destination choice={choice} /> <KeyLink provider={provider} />
      </FormTitle>
      {(kind === 'custom' || kind === 'local' || draft.baseUrl) && (
        <TextField
          label={strings.modelBaseUrl}
          required={!usualUrl}
          inputMode="url"
          spellCheck={false}
          placeholder={usualUrl ?? 'https://example.com/v1'}
          value={fields.baseUrl ?? ''}
          onChange={(baseUrl) => edit({ baseUrl })}
          onBlur={() => setFinished(fields)}
        />
      )}
      <TextField
        label={kind === 'keyed' ? strings.modelKey : strings.modelKeyOptional}
        type="password"
        autoComplete="off"
        required={kind === 'keyed' && !hasKey}
        placeholder={hasKey ? strings.modelKeySaved : ''}
        value={typedKey ?? ''}
        onChange={(entered) => edit({ key: entered })}
        onBlur={() => setFinished(fields)}
      />
      <KeyNote />
      <SignIn provider={provider} onChosen={keepChoice} />
      {workspaceHeader && (
        <TextField
          label={strings.modelWorkspace}
          spellCheck={false}
          placeholder="wrkspc_…"
          value={fields.workspace ?? ''}
          onChange={(workspace) => edit({ workspace: workspace.trim() || undefined })}
          onBlur={() => setFinished(fields)}
        />
      )}
      <ModelPicker catalog={catalog} value={id} onChange={(picked) => edit({ id: picked ?? draft.id })} />
      <ModelOptions
        choice={choice}
        thinks={catalog.models.find((model) => model.id === id)?.thinking}
        onChange={edit}
      />
      <div className="actions">
        <Button primary label={strings.modelConnect} type="submit" onMouseDown={keepFocus} />
        <Button
          label={strings.modelTest}
          onMouseDown={keepFocus}
          onClick={({ currentTarget }) => currentTarget.form?.reportValidity() && test.run(choice, key)}
        />
      </div>
      <div role="status">
        {test.status && <TestResult status={test.status} onFix={applyFix} onSave={() => save(choice)} />}
      </div>
      {saved && (
        <LinkButton label={hasKey ? strings.modelRemoveWithKey : strings.modelRemove} onClick={remove} />
      )}
    </Form>
  );
}
