import { RefreshCw, Trash2 } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { MCP_TOPIC } from '../../../lib/features/mcp/servers.ts';
import type { CommandOutput } from '../../../lib/host/run-command.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import css from '../../ui/connections.css?inline';
import { IconButton } from '../../ui/IconButton.tsx';
import { Problem } from '../../ui/Problem.tsx';
import { Section } from '../../ui/Section.tsx';
import { useStyles } from '../../ui/styles.ts';
import { useAction } from '../../ui/use-action.ts';
import { useSession } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { McpServerForm } from './McpServerForm.tsx';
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
          <button ref={addButton} type="button" className="button" onClick={() => setAdding(true)}>
            {strings.mcpAdd}
          </button>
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
  const on = tools.filter(({ enabled }) => enabled).length;
  return (
    <section className="mcp-server" aria-label={name}>
      <div className="mcp-row">
        <div>
          <strong className="truncate">{name}</strong>
          <span className="muted">{[origin, ...headerNames].join(' · ')}</span>
        </div>
        <IconButton
          icon={RefreshCw}
          className={refresh.busy ? 'spin' : undefined}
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
      <details>
        <summary className="muted">{fill(strings.mcpToolCount, { on, count: tools.length })}</summary>
        {tools.map(({ name: tool, description, enabled }) => (
          <label key={tool} className="mcp-row">
            <div>
              {tool}
              <span className="muted mcp-description" title={description}>
                {description}
              </span>
            </div>
            <input
              type="checkbox"
              role="switch"
              aria-label={tool}
              aria-checked={enabled}
              checked={enabled}
              onChange={({ target }) =>
                session.command('mcp.switchTool', { id, name: tool, enabled: target.checked })
              }
            />
          </label>
        ))}
      </details>
    </section>
  );
}
