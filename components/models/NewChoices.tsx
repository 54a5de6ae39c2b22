import type { ReactNode } from 'react';
import { newId } from '../../lib/base/id.ts';
import type { EndpointChoice } from '../../lib/models/endpoint.ts';
import { providers } from '../../lib/models/providers.ts';
import { modelStrings } from '../strings/models.ts';
import { useStrings } from '../strings/use-strings.ts';
import { usePanelOptions } from '../view/panel-options.ts';
import { BrowserChoices } from './browser/BrowserChoices.tsx';
import { Destination } from './Destination.tsx';
import { ChoiceGroup, ChoiceRow } from './form/ChoiceRow.tsx';
import type { ChoicesProps } from './form/draft.ts';
import { KeyChoice } from './KeyChoice.tsx';
import { LocalChoices } from './LocalChoices.tsx';

/** Every way to connect, the most private first. Showing it contacts nobody. */
export function NewChoices({ connections, open, onChosen }: ChoicesProps): ReactNode {
  const strings = useStrings(modelStrings);
  const { needsCors } = usePanelOptions();
  const reachable = providers.filter(({ extensionOnly }) => !needsCors || !extensionOnly);
  const placeOf = (id: string): EndpointChoice =>
    connections.find(({ provider }) => provider === id) ?? { provider: id };
  const hasCustom = connections.some(({ provider }) => provider === 'custom');
  return (
    <>
      <LocalChoices open={open} />
      <BrowserChoices connections={connections} onChosen={onChosen} />
      <ChoiceGroup title={strings.modelFree}>
        <p className="muted">{strings.modelFreeNote}</p>
        {reachable
          .filter(({ kind }) => kind === 'free')
          .map(({ id, name }) => (
            <ChoiceRow key={id} name={name} onClick={() => open({ provider: id })}>
              <Destination choice={placeOf(id)} />
            </ChoiceRow>
          ))}
      </ChoiceGroup>
      <KeyChoice
        offered={reachable.filter(({ kind }) => kind === 'keyed')}
        placeOf={placeOf}
        open={open}
        onChosen={onChosen}
      />
      <ChoiceGroup title={strings.modelElsewhere}>
        <ChoiceRow
          name={strings.modelCustom}
          onClick={() => open({ provider: hasCustom ? `custom:${newId()}` : 'custom' })}
        >
          {strings.modelGoesToAddress}
        </ChoiceRow>
      </ChoiceGroup>
    </>
  );
}
