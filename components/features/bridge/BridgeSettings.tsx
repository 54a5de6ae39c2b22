import { type ReactNode, useState } from 'react';
import { BRIDGE_TOPIC, type BridgeStatus } from '../../../lib/features/bridge/status.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Button } from '../../ui/buttons.tsx';
import { Problem } from '../../ui/Callout.tsx';
import { Form, TextField } from '../../ui/fields.tsx';
import { Section } from '../../ui/Section.tsx';
import { useStyles } from '../../ui/styles.ts';
import { useAction } from '../../ui/use-action.ts';
import { useSession } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import css from './BridgeSettings.css?inline';
import { bridgeStrings } from './strings.ts';

export function BridgeSettings(): ReactNode {
  useStyles(css);
  const strings = useStrings(bridgeStrings);
  const { data } = useHostQuery(BRIDGE_TOPIC, 'bridge.status');
  return (
    <Section title={strings.bridgeTitle}>
      <p className="muted">{strings.bridgeAbout}</p>
      {data && <BridgeForm {...data} />}
    </Section>
  );
}

function BridgeForm({ state, url: savedUrl, hasToken, failure, storage }: BridgeStatus): ReactNode {
  const strings = useStrings(bridgeStrings);
  const session = useSession();
  const action = useAction();
  const [url, setUrl] = useState<string>();
  const [token, setToken] = useState('');

  async function connect(): Promise<void> {
    if (!(await action.run(() => session.request('bridge.connect', { url: url ?? savedUrl, token })))) return;
    setUrl(undefined);
    setToken('');
  }

  const edited = url !== undefined || token !== '';
  const conflicts = storage?.conflicts.length
    ? fill(strings.bridgeConflicts, { name: storage.name, paths: storage.conflicts.join(', ') })
    : undefined;
  return (
    <Form className="stack loose" onSubmit={connect}>
      <TextField label={strings.bridgeUrl} value={url ?? savedUrl} spellCheck={false} onChange={setUrl} />
      <TextField
        label={strings.bridgeToken}
        type="password"
        autoComplete="off"
        value={token}
        placeholder={hasToken ? strings.bridgeTokenSaved : undefined}
        onChange={setToken}
      />
      <p className="muted">
        {strings.bridgeTokenHint} <code className="bridge-command">sidelong bridge --print-token</code>
      </p>
      <Problem text={(action.failure ?? failure)?.message ?? conflicts} />
      <div className="actions">
        <Button label={strings.bridgeConnect} type="submit" disabled={state !== 'off' && !edited} />
        {state !== 'off' && (
          <Button label={strings.bridgeDisconnect} onClick={() => session.command('bridge.disconnect')} />
        )}
      </div>
      <p className="muted bridge-state" data-state={state} role="status" hidden={Boolean(failure)}>
        {strings[`bridgeState_${state}`]}
      </p>
      {storage && !conflicts && <p className="muted">{fill(strings.bridgeFolder, { name: storage.name })}</p>}
    </Form>
  );
}
