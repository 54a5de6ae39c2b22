import { Circle, CircleCheck, Pencil, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { destinationOf } from '../../lib/models/endpoint.ts';
import { nameOfFile } from '../../lib/models/on-device/offered.ts';
import { findProvider } from '../../lib/models/providers.ts';
import type { ModelChoice } from '../../lib/store/model-choice.ts';
import { modelStrings } from '../strings/models.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { IconButton } from '../ui/buttons.tsx';
import { useSession, useSessionState } from '../view/session-context.ts';
import { Destination } from './Destination.tsx';
import { ChoiceGroup } from './form/ChoiceRow.tsx';
import type { ChoicesProps } from './form/draft.ts';

export function SavedChoices({ connections, open, onChosen }: ChoicesProps): ReactNode {
  const strings = useStrings(modelStrings);
  const session = useSession();
  const inUse = useSessionState(({ model }) => model?.provider);

  async function choose(choice: ModelChoice): Promise<void> {
    if (await session.command('models.choose', { choice })) onChosen();
  }

  return (
    <ChoiceGroup title={strings.modelYours}>
      {connections.map((choice) => {
        const provider = findProvider(choice.provider);
        const file = choice.provider === 'wllama' && nameOfFile(choice.id);
        const name = file || (provider?.kind === 'custom' && destinationOf(choice)?.host) || provider?.name;
        const current = choice.provider === inUse;
        return (
          <div key={choice.provider} className="row">
            <button
              type="button"
              className="row-button row model-row"
              aria-pressed={current}
              onClick={() => choose(choice)}
            >
              {current ? <CircleCheck /> : <Circle />}
              <span className="row-text">
                {file || choice.id}{' '}
                <span className="muted">
                  {provider?.kind !== 'custom' && `${provider?.name ?? strings.modelInBrowser} · `}
                  {provider ? <Destination choice={choice} /> : strings.modelStaysHere}
                </span>
              </span>
            </button>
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
    </ChoiceGroup>
  );
}
