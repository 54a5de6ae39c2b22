import { RefreshCw, Trash2 } from 'lucide-react';
import { type ReactNode, useContext, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { MCP_TOPIC } from '../../../lib/features/mcp/servers.ts';
import type { CommandOutput } from '../../../lib/host/run-command.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Button, IconButton, LinkButton } from '../../ui/buttons.tsx';
import { Problem } from '../../ui/Callout.tsx';
import { Switch } from '../../ui/fields.tsx';
import { Section } from '../../ui/Section.tsx';
import { useStyles } from '../../ui/styles.ts';
import { useAction } from '../../ui/use-action.ts';
import { useSession } from '../../view/session-context.ts';
import { AllowSignIn } from '../../view/sign-in.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { McpServerForm } from './McpServerForm.tsx';
import css from './McpSettings.css?inline';
import { mcpStrings } from './strings.ts';

export function McpSettings(): ReactNode {
  useStyles(css);
  const strings = useStrings(mcpStrings);
  const { data = [] } = useHostQuery(MCP_TOPIC, 'mcp.servers');
  const [adding, setAdding] = useState(false);
  const addButton = useRef<HTMLButtonElement>(null);

  function stopAdding(): void {
    flushSync(() => setAdding(false));
    addButton.current?.focus();
  }

  return (
    <Section title={strings.mcpTitle}>
      <p className="muted">{strings.mcpAbout}</p>
      {data.map((server) => (
        <Server key={server.id} server={server} />
      ))}
      {adding ? (
        <McpServerForm onDone={stopAdding} />
      ) : (
        <div className="actions">
          <Button ref={addButton} label={strings.mcpAdd} onClick={() => setAdding(true)} />
        </div>
      )}
    </Section>
  );
}

function Server({ server }: { server: CommandOutput<'mcp.servers'>[number] }): ReactNode {
  const strings = useStrings(mcpStrings);
  const session = useSession();
  const refresh = useAction();
  const { id, name, origin, headerNames, tools } = server;
  const { data: signedIn } = useHostQuery(MCP_TOPIC, 'mcp.isSignedIn', id);
  const allow = useContext(AllowSignIn);
  const on = tools.filter(({ enabled }) => enabled).length;
  return (
    <section className="mcp-server" aria-label={name}>
      <div className="mcp-row">
        <div className="row-text">
          <strong className="truncate">{name}</strong>
          <span className="muted">{[origin, ...headerNames].join(' · ')}</span>
        </div>
        <IconButton
          icon={RefreshCw}
          className={refresh.busy ? 'icon-button spin' : 'icon-button'}
          label={fill(strings.mcpRefresh, { name })}
          onClick={() => refresh.run(() => session.request('mcp.refreshServer', id))}
        />
        <IconButton
          icon={Trash2}
          label={fill(strings.mcpRemove, { name })}
          onClick={() => session.command('mcp.removeServer', id)}
        />
      </div>
      <Problem text={refresh.failure?.message} />
      {(signedIn || refresh.failure?.code === 'mcp_sign_in') && (
        <LinkButton
          label={signedIn ? strings.mcpSignInAgain : strings.mcpSignIn}
          onClick={() => refresh.run(() => allow().then(() => session.request('mcp.signIn', id)))}
        />
      )}
      <details>
        <summary className="muted">{fill(strings.mcpToolCount, { on, count: tools.length })}</summary>
        {tools.map(({ name: tool, description, enabled, flaw }) => (
          <Switch
            key={tool}
            className="mcp-row"
            aria-label={tool}
            checked={enabled}
            disabled={Boolean(flaw)}
            onChange={(checked) => session.command('mcp.switchTool', { id, name: tool, enabled: checked })}
            label={
              <div className="row-text">
                {tool}
                <span className="muted clamp" title={description}>
                  {flaw ? fill(strings.mcpFlawed, { flaw }) : description}
                </span>
              </div>
            }
          />
        ))}
      </details>
    </section>
  );
}
