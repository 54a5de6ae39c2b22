import { type FormEvent, type ReactNode, useState } from 'react';
import { BRIDGE_TOPIC, type BridgeStatus } from '../../../lib/features/bridge/status.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import css from '../../ui/connections.css?inline';
import { Problem } from '../../ui/Problem.tsx';
import { Section } from '../../ui/Section.tsx';
import { useStyles } from '../../ui/styles.ts';
import { useAction } from '../../ui/use-action.ts';
import { useSession } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { bridgeStrings } from './strings.ts';

export function BridgeSettings(): ReactNode {
  useStyles(css);
  const strings = useStrings(bridgeStrings);
  const { data } = useHostQuery(BRIDGE_TOPIC, 'bridge.status');
  return (
    <Section title={strings.bridgeTitle}>
      <p className="muted">{strings.bridgeAbout}</p>
      {data && <BridgeForm status={data} />}
    </Section>
  );
}

function BridgeForm({
  status: { state, url: savedUrl, hasToken, failure, storage },
}: {
  status: BridgeStatus;
}): ReactNode {
  const strings = useStrings(bridgeStrings);
  const session = useSession();
  const action = useAction();
  const [url, setUrl] = useState<string>();
  const [token, setToken] = useState('');

  async function connect(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (!(await action.run(() => session.request('bridge.connect', { url: url ?? savedUrl, token })))) return;
    setUrl(undefined);
    setToken('');
  }

  const edited = url !== undefined || token !== '';
  const conflicts = storage?.conflicts.length
    ? fill(strings.bridgeConflicts, { name: storage.name, paths: storage.conflicts.join(', ') })
    : undefined;
  return (
    <form className="connection-form" onSubmit={connect}>
      <label className="field">
        {strings.bridgeUrl}
        <input value={url ?? savedUrl} spellCheck={false} onChange={({ target }) => setUrl(target.value)} />
      </label>
      <label className="field">
        {strings.bridgeToken}
        <input
          type="password"
          autoComplete="off"
          value={token}
          placeholder={hasToken ? strings.bridgeTokenSaved : undefined}
          onChange={({ target }) => setToken(target.value)}
        />
      </label>
      <p className="muted">
        {strings.bridgeTokenHint} <code>sidelong bridge --print-token</code>
      </p>
      <Problem text={(action.failure ?? failure)?.message ?? conflicts} />
      <div className="actions">
        <button type="submit" className="button" disabled={state !== 'off' && !edited}>
          {strings.bridgeConnect}
        </button>
        {state !== 'off' && (
          <button type="button" className="button" onClick={() => session.command('bridge.disconnect')}>
            {strings.bridgeDisconnect}
          </button>
        )}
      </div>
      <p className="muted bridge-state" data-state={state} role="status" hidden={Boolean(failure)}>
        {strings[`bridgeState_${state}`]}
      </p>
      {storage && !conflicts && <p className="muted">{fill(strings.bridgeFolder, { name: storage.name })}</p>}
    </form>
  );
}
