import { type FormEvent, type ReactNode, useState } from 'react';
import { providerOfKey } from '../../lib/models/connect/provider-guide.ts';
import type { EndpointChoice } from '../../lib/models/endpoint.ts';
import type { Provider } from '../../lib/models/providers.ts';
import { modelStrings } from '../strings/models.ts';
import { useStrings } from '../strings/use-strings.ts';
import { Destination } from './Destination.tsx';
import { ChoiceGroup } from './form/ChoiceRow.tsx';
import type { OpensForm } from './form/draft.ts';
import { KeyLink } from './KeyLink.tsx';
import { KeyNote } from './KeyNote.tsx';

interface KeyChoiceProps extends OpensForm {
  offered: Provider[];
  placeOf(provider: string): EndpointChoice;
}

/** A pasted key picks its provider where it can. Nothing is sent before the user has seen which, and continues. */
export function KeyChoice({ offered, placeOf, open }: KeyChoiceProps): ReactNode {
  const strings = useStrings(modelStrings);
  const [key, setKey] = useState('');
  const [provider, setProvider] = useState('');

  function submit(event: FormEvent): void {
    event.preventDefault();
    open({ provider, key });
  }

  return (
    <ChoiceGroup title={strings.modelKeyed}>
      <p className="muted">{offered.map(({ name }) => name).join(', ')}.</p>
      <form className="model-fields" onSubmit={submit}>
        <div className="model-pair">
          <label className="field">
            {strings.modelKey}
            <input
              type="password"
              autoComplete="off"
              value={key}
              onChange={({ target }) => {
                setKey(target.value);
                setProvider(providerOfKey(target.value) ?? provider);
              }}
            />
          </label>
          <label className="field">
            {strings.modelProvider}
            <select required value={provider} onChange={({ target }) => setProvider(target.value)}>
              <option value="">{strings.modelChooseProvider}</option>
              {offered.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        </div>
        <p className="muted" aria-live="polite">
          {provider ? <Destination choice={placeOf(provider)} /> : strings.modelGoesToProvider}{' '}
          {!key && <KeyLink provider={provider} />}
        </p>
        <KeyNote />
        <button type="submit" className="button">
          {strings.modelContinue}
        </button>
      </form>
    </ChoiceGroup>
  );
}
