import { type ReactNode, useEffect, useRef, useState } from 'react';
import { type Availability, BUILT_IN, builtInAvailability } from '../../../lib/models/on-device/built-in.ts';
import type { ModelChoice } from '../../../lib/store/model-choice.ts';
import { modelStrings } from '../../strings/models.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { useSession } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { ChoiceGroup } from '../form/ChoiceRow.tsx';
import type { ChoicesProps } from '../form/draft.ts';
import { AddModelFile } from './AddModelFile.tsx';
import { BuiltInChoice } from './BuiltInChoice.tsx';
import { StoredModel } from './StoredModel.tsx';

/** The models that run inside the browser, as far as this browser and page allow any. */
export function BrowserChoices({ connections, onChosen }: Omit<ChoicesProps, 'open'>): ReactNode {
  const strings = useStrings(modelStrings);
  const session = useSession();
  const [builtIn, setBuiltIn] = useState<Availability>('unavailable');
  useEffect(() => void builtInAvailability().then(setBuiltIn), []);
  const { data: stored } = useHostQuery('device', 'device.list');
  const shown = useRef(true);
  useEffect(() => {
    shown.current = true;
    return () => {
      shown.current = false;
    };
  }, []);
  if (builtIn === 'unavailable' && !stored) return null;

  async function choose(choice: ModelChoice): Promise<void> {
    // A download can outlast this screen, and then replaces no model that is in use.
    if (!shown.current && session.store.getState().state?.model) return;
    if ((await session.command('models.choose', { choice })) && shown.current) onChosen();
  }

  const chooseFile = (id: string): Promise<void> =>
    choose(
      connections.find((saved) => saved.provider === 'wllama' && saved.id === id) ?? {
        provider: 'wllama',
        id,
      },
    );

  return (
    <ChoiceGroup title={strings.modelInBrowser}>
      <p className="muted">{strings.modelInBrowserNote}</p>
      {builtIn !== 'unavailable' && (
        <BuiltInChoice ready={builtIn === 'available'} onReady={() => choose(BUILT_IN)} />
      )}
      {stored?.map((model) => (
        <StoredModel key={model.id} model={model} onChoose={chooseFile} />
      ))}
      {stored && <AddModelFile stored={stored.map(({ id }) => id)} onAdded={chooseFile} />}
    </ChoiceGroup>
  );
}
