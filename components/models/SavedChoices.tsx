import { Circle, CircleCheck, Pencil, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { destinationOf } from '../../lib/models/endpoint.ts';
import { nameOfFile } from '../../lib/models/on-device/offered.ts';
import { findProvider } from '../../lib/models/providers.ts';
import type { ModelChoice } from '../../lib/store/model-choice.ts';
import { commonStrings } from '../strings/common.ts';
import { modelStrings } from '../strings/models.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { IconButton } from '../ui/buttons.tsx';
import { useSession, useSessionState } from '../view/session-context.ts';
import { Destination } from './Destination.tsx';
import { ChoiceGroup } from './form/ChoiceRow.tsx';
import type { ChoicesProps } from './form/draft.ts';

interface ChoiceProps {
  current: boolean;
  onClick(): void;
  children: ReactNode;
}

function Choice({ current, onClick, children }: ChoiceProps): ReactNode {
  return (
    <button type="button" className="row-button row model-row" aria-pressed={current} onClick={onClick}>
      {current ? <CircleCheck /> : <Circle />}
      <span className="row-text">{children}</span>
    </button>
  );
}

export function SavedChoices({ connections, open, onChosen }: ChoicesProps): ReactNode {
  const { noModel } = useStrings(commonStrings);
  const strings = useStrings(modelStrings);
  const session = useSession();
  const inUse = useSessionState(({ model }) => model?.provider);

  async function choose(choice: ModelChoice | undefined): Promise<void> {
    const isChosen = choice
      ? session.command('models.choose', { choice })
      : session.command('models.chooseNone');
    if (await isChosen) onChosen();
  }

  return (
    <ChoiceGroup title={strings.modelYours}>
      {connections.map((choice) => {
        const provider = findProvider(choice.provider);
        const file = choice.provider === 'wllama' && nameOfFile(choice.id);
        const name = file || (provider?.kind === 'custom' && destinationOf(choice)?.host) || provider?.name;
        return (
          <div key={choice.provider} className="row">
            <Choice current={choice.provider === inUse} onClick={() => choose(choice)}>
              {file || choice.id}{' '}
              <span className="muted">
                {provider?.kind !== 'custom' && `${provider?.name ?? strings.modelInBrowser} · `}
                {provider ? <Destination choice={choice} /> : strings.modelStaysHere}
              </span>
            </Choice>
            {name ? (
              <IconButton
                icon={Pencil}
                label={fill(strings.modelEdit, { name })}
                onClick={() => open(choice)}
              />
            ) : (
              <IconButton
                icon={X}
                label={fill(strings.modelRemoveNamed, { name: choice.id })}
                onClick={() => session.command('models.remove', choice.provider)}
              />
            )}
          </div>
        );
      })}
      <Choice current={!inUse} onClick={() => choose(undefined)}>
        {noModel} <span className="muted">{strings.modelStaysHere}</span>
      </Choice>
    </ChoiceGroup>
  );
}
