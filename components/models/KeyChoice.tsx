import { type ReactNode, useState } from 'react';
import { providerOfKey } from '../../lib/models/connect/provider-guide.ts';
import type { EndpointChoice } from '../../lib/models/endpoint.ts';
import type { Provider } from '../../lib/models/providers.ts';
import { findProvider } from '../../lib/models/providers.ts';
import { modelStrings } from '../strings/models.ts';
import { useStrings } from '../strings/use-strings.ts';
import { Button } from '../ui/buttons.tsx';
import { Form, Select, TextField } from '../ui/fields.tsx';
import { Destination } from './Destination.tsx';
import { ChoiceGroup } from './form/ChoiceRow.tsx';
import type { OpensForm } from './form/draft.ts';
import { KeyLink } from './KeyLink.tsx';
import { KeyNote } from './KeyNote.tsx';
import { SignIn } from './SignIn.tsx';

interface KeyChoiceProps extends OpensForm {
  offered: Provider[];
  placeOf(provider: string): EndpointChoice;
  onChosen(): void;
}

/** A pasted key picks its provider where it can. Nothing is sent before the user has seen which, and continues. */
export function KeyChoice({ offered, placeOf, open, onChosen }: KeyChoiceProps): ReactNode {
  const strings = useStrings(modelStrings);
  const [key, setKey] = useState('');
  const [provider, setProvider] = useState('');

  return (
    <ChoiceGroup title={strings.modelKeyed}>
      <p className="muted">{offered.map(({ name }) => name).join(', ')}.</p>
      <Form className="stack tight" onSubmit={() => open({ provider, key })}>
        <div className="model-pair">
          <TextField
            label={strings.modelKey}
            type="password"
            autoComplete="off"
            value={key}
            onChange={(typed) => {
              setKey(typed);
              setProvider(providerOfKey(typed) ?? provider);
            }}
          />
          <Select<string>
            label={strings.modelProvider}
            required
            value={provider}
            values={['', ...offered.map(({ id }) => id)]}
            nameOf={(id) => findProvider(id)?.name ?? strings.modelChooseProvider}
            onChange={setProvider}
          />
        </div>
        <p className="muted" aria-live="polite">
          {provider ? <Destination choice={placeOf(provider)} /> : strings.modelGoesToProvider}{' '}
          {!key && <KeyLink provider={provider} />}
        </p>
        <KeyNote />
        <Button label={strings.modelContinue} type="submit" />
      </Form>
      {offered.map(({ id }) => (
        <SignIn key={id} provider={id} onChosen={onChosen}>
          <p className="muted">
            <Destination choice={placeOf(id)} />
          </p>
        </SignIn>
      ))}
    </ChoiceGroup>
  );
}
