import { LoaderCircle, Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { toFailure } from '../../lib/base/failure.ts';
import type { LocalServer } from '../../lib/models/connect/find-local-servers.ts';
import { findProvider, providers } from '../../lib/models/providers.ts';
import { modelStrings } from '../strings/models.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { Chip } from '../ui/buttons.tsx';
import { useSession } from '../view/session-context.ts';
import { ChoiceGroup, ChoiceRow } from './form/ChoiceRow.tsx';
import type { OpensForm } from './form/draft.ts';

const LOCAL = providers.filter(({ kind }) => kind === 'local');

/** Looks only on a click, since a browser may ask the user before a page can reach this computer. */
export function LocalChoices({ open }: OpensForm): ReactNode {
  const strings = useStrings(modelStrings);
  const session = useSession();
  const [found, setFound] = useState<LocalServer[]>();
  const [looking, setLooking] = useState(false);
  const missing = LOCAL.filter(({ id }) => !found?.some(({ provider }) => provider === id));

  function look(): void {
    if (looking) return;
    setLooking(true);
    session
      .request('models.findLocal')
      .then(setFound, (error: unknown) => session.notify(toFailure(error)))
      .finally(() => setLooking(false));
  }

  return (
    <ChoiceGroup title={strings.modelLocal}>
      <p className="muted">
        {LOCAL.map(({ name }) => name).join(', ')}. {strings.modelStaysHere}
      </p>
      <button type="button" className="button" onClick={look}>
        {looking ? <LoaderCircle className="spin" /> : <Search />}
        {looking ? strings.modelLooking : strings.modelLook}
      </button>
      <div className="stack tight" aria-live="polite">
        {found?.map(({ provider, models, problem }) => (
          <ChoiceRow
            key={provider}
            name={findProvider(provider)?.name ?? provider}
            onClick={() => open({ provider })}
          >
            {problem ??
              (models.length
                ? fill(strings.modelCount, { count: models.length })
                : strings.modelNoneInstalled)}
          </ChoiceRow>
        ))}
        {found && missing.length > 0 && (
          <p className="muted">{found.length ? strings.modelOthersMissing : strings.modelNoneFound}</p>
        )}
      </div>
      {found && (
        <div className="actions">
          {missing.map(({ id, name }) => (
            <Chip key={id} label={name} onClick={() => open({ provider: id })} />
          ))}
        </div>
      )}
    </ChoiceGroup>
  );
}
