import { ChevronRight, CircleAlert, ShieldAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { AssistantMessage, ToolPart } from '../../lib/session/transcript.ts';
import { toolStrings } from '../strings/tools.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { useStyles } from '../ui/styles.ts';
import css from './ToolActivity.css?inline';

const READ = 'read_active_tab';

function describe(calls: ToolPart[], running: ToolPart | undefined, strings: typeof toolStrings): string {
  if (running)
    return running.name === READ ? strings.toolsReading : fill(strings.toolsUsing, { name: running.name });
  if (calls.every(({ name, result }) => name === READ && result?.source)) return strings.toolsRead;
  const [only] = calls;
  return only && calls.length === 1
    ? fill(strings.toolsUsedOne, { name: only.name })
    : fill(strings.toolsUsedMany, { count: calls.length });
}

/** All of a turn's tool calls, folded into one line. A failure that ended the calls stays in sight. */
export function ToolActivity({ answer }: { answer: AssistantMessage }): ReactNode {
  useStyles(css);
  const strings = useStrings(toolStrings);
  const [open, setOpen] = useState(false);
  const calls = answer.parts.filter((part) => part.type === 'tool');
  if (!calls.length) return null;
  const streaming = answer.status === 'streaming';
  const running = streaming ? calls.find(({ result }) => !result) : undefined;
  const failed = calls.filter(({ result }) => result?.errorCode).length;
  const lastResult = calls.at(-1)?.result;
  return (
    <div>
      <details className="tool-activity" onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary className="muted">
          <ChevronRight />
          <span className="truncate">{describe(calls, running, strings)}</span>
          {failed > 0 && (
            <span className="tool-tag tool-failed">{fill(strings.toolsFailed, { count: failed })}</span>
          )}
          {calls.some(({ result }) => result?.untrusted) && (
            <span className="tool-tag" title={strings.toolsUntrustedHint}>
              <ShieldAlert />
              {strings.toolsUntrusted}
            </span>
          )}
        </summary>
        {open &&
          calls.map((call) => <Call key={`${call.step}:${call.id}`} call={call} waiting={streaming} />)}
      </details>
      {lastResult?.errorCode && !open && (
        <div className="callout warning tool-error">
          <CircleAlert />
          <div>{lastResult.text}</div>
        </div>
      )}
    </div>
  );
}

function Call({
  call: { name, arguments: args, result },
  waiting,
}: {
  call: ToolPart;
  waiting: boolean;
}): ReactNode {
  const strings = useStrings(toolStrings);
  return (
    <div className="tool-call">
      <code>
        {name} {args !== '{}' && args}
      </code>
      {result?.untrusted && <span className="muted">{strings.toolsUntrustedHint}</span>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      {result && <pre tabIndex={0}>{result.text}</pre>}
      {!result && !waiting && <span className="muted">{strings.toolsUnfinished}</span>}
    </div>
  );
}
