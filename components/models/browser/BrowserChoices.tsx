import { type ReactNode, useEffect, useState } from 'react';
import type { ModelChoice } from '../../../lib/models/choice.ts';
import { type Availability, BUILT_IN, builtInAvailability } from '../../../lib/models/on-device/built-in.ts';
import { canStoreModels } from '../../../lib/models/on-device/model-files.ts';
import { useSession } from '../../session-context.ts';
import { modelStrings } from '../../strings/models.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { ChoiceGroup } from '../ChoiceRow.tsx';
import { BuiltInChoice } from './BuiltInChoice.tsx';
import { StoredModels } from './StoredModels.tsx';

/** The models that run inside the browser, as far as this browser and page allow any. */
export function BrowserChoices({ onChosen }: { onChosen(): void }): ReactNode {
  const strings = useStrings(modelStrings);
  const session = useSession();
  const [builtIn, setBuiltIn] = useState<Availability>('unavailable');
  useEffect(() => void builtInAvailability().then(setBuiltIn), []);
  if (builtIn === 'unavailable' && !canStoreModels()) return null;

  async function choose(choice: ModelChoice): Promise<void> {
    if (await session.command('models.choose', { choice })) onChosen();
  }

  return (
    <ChoiceGroup title={strings.modelInBrowser}>
      <p className="muted">{strings.modelInBrowserNote}</p>
      {builtIn !== 'unavailable' && (
        <BuiltInChoice ready={builtIn === 'available'} onReady={() => choose(BUILT_IN)} />
      )}
      {canStoreModels() && <StoredModels onChoose={(id) => choose({ provider: 'wllama', id })} />}
    </ChoiceGroup>
  );
}
