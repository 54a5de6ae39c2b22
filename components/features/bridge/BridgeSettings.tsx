import { type FormEvent, type ReactNode, useState } from 'react';
import { BRIDGE_TOPIC, type BridgeStatus } from '../../../lib/features/bridge/status.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Section } from '../../ui/Section.tsx';
import { Problem } from '../../view/Problem.tsx';
import { useSession } from '../../view/session-context.ts';
import { useAction } from '../../view/use-action.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { connectionStrings } from './strings.ts';

export function BridgeSettings(): ReactNode {
  const strings = useStrings(connectionStrings);
  const { data } = useHostQuery(BRIDGE_TOPIC, 'connections.bridge');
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
  const strings = useStrings(connectionStrings);
  const session = useSession();
  const action = useAction();
  const [url, setUrl] = useState<string>();
  const [token, setToken] = useState('');

  async function connect(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (
      !(await action.run(() => session.request('connections.connectBridge', { url: url ?? savedUrl, token })))
    )
      return;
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
          <button
            type="button"
            className="button"
            onClick={() => session.command('connections.disconnectBridge')}
          >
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
