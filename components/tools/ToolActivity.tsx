import { ChevronRight, CircleAlert, ShieldAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { parseJson } from '../../lib/base/json.ts';
import type { AssistantMessage, ToolPart } from '../../lib/chat/transcript.ts';
import { toolStrings } from '../strings/tools.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { Callout } from '../ui/Callout.tsx';
import { useStyles } from '../ui/styles.ts';
import { type ToolCard, useToolCards } from '../view/features.tsx';
import { useSessionState } from '../view/session-context.ts';
import { failureText, hasFailed, inLines, resultText, valueText } from './call-text.ts';
import css from './ToolActivity.css?inline';

const MAX_THUMBNAILS = 3;

function describe(
  calls: ToolPart[],
  running: ToolPart | undefined,
  strings: typeof toolStrings,
  cardOf: (tool: string) => ToolCard,
): string {
  const nameOf = ({ name, arguments: args }: ToolPart): string =>
    cardOf(name).label?.(parseJson(args)) ?? name;
  if (running) {
    return cardOf(running.name).reads
      ? strings.toolsReading
      : fill(strings.toolsUsing, { name: nameOf(running) });
  }
  if (calls.every(({ name, result }) => cardOf(name).reads && result?.source)) return strings.toolsRead;
  const [only] = calls;
  if (!only || calls.length > 1) return fill(strings.toolsUsedMany, { count: calls.length });
  if (cardOf(only.name).reads) return strings.toolsNotRead;
  return fill(only.result?.errorCode ? strings.toolsTriedOne : strings.toolsUsedOne, { name: nameOf(only) });
}

/** All of a turn's tool calls, folded into one line. A failure that ended the calls stays in sight. */
export function ToolActivity({ answer }: { answer: AssistantMessage }): ReactNode {
  useStyles(css);
  const strings = useStrings(toolStrings);
  const cardOf = useToolCards();
  const [open, setOpen] = useState(false);
  const forVisitor = useSessionState((state) => state.modelFixed);
  const calls = answer.parts.filter((part) => part.type === 'tool');
  if (!calls.length) return null;
  const streaming = answer.status === 'streaming';
  const running = streaming ? calls.find(({ result }) => !result) : undefined;
  const failed = calls.filter(({ result }) => hasFailed(result)).length;
  const last = calls.at(-1);
  const lastResult = last?.result;
  // A tool that the user ran has no answer but its result.
  const direct =
    !answer.model && last?.prefetched && lastResult && !lastResult.source && !lastResult.errorCode;
  return (
    <div>
      <details className="fold tool-activity" onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary className="muted">
          <ChevronRight />
          <span className="truncate">{describe(calls, running, strings, cardOf)}</span>
          {failed > 0 && (
            <span className="tool-tag tool-failed">{fill(strings.toolsFailed, { count: failed })}</span>
          )}
          {calls.some(({ result }) => result?.errorCode === 'denied') && (
            <span className="tool-tag">{strings.toolsDenied}</span>
          )}
          {!forVisitor && calls.some(({ result }) => result?.untrusted) && (
            <span className="tool-tag" title={strings.toolsUntrustedHint}>
              <ShieldAlert />
              {strings.toolsUntrusted}
            </span>
          )}
        </summary>
        {open &&
          calls.map((call) => <Call key={`${call.step}:${call.id}`} call={call} waiting={streaming} />)}
      </details>
      {!open && (
        <Thumbnails images={calls.flatMap(({ result }) => result?.images ?? []).slice(-MAX_THUMBNAILS)} />
      )}
      {direct && !open && (
        <div className="tool-call">
          <Output text={valueText(lastResult, cardOf(last.name))} />
        </div>
      )}
      {lastResult && hasFailed(lastResult) && !open && (
        <Callout tone="warning" icon={CircleAlert} className="tool-error">
          {failureText(lastResult)}
        </Callout>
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
      <code>{name}</code>
      {args !== '{}' && <Output text={inLines(args)} />}
      {result?.untrusted && <span className="muted">{strings.toolsUntrustedHint}</span>}
      {result && <Output text={resultText(result)} />}
      <Thumbnails images={result?.images ?? []} />
      {!result && !waiting && <span className="muted">{strings.toolsUnfinished}</span>}
    </div>
  );
}

function Output({ text }: { text: string }): ReactNode {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
  return <pre tabIndex={0}>{text}</pre>;
}

function Thumbnails({ images }: { images: string[] }): ReactNode {
  const strings = useStrings(toolStrings);
  const [enlarged, setEnlarged] = useState<string>();
  // An imported conversation could name an address here, which showing it would fetch.
  const embedded = [...new Set(images)].filter((image) => image.startsWith('data:image/'));
  if (!embedded.length) return null;
  return (
    <div className="actions tool-images">
      {embedded.map((image) => (
        <button
          key={image}
          type="button"
          aria-expanded={image === enlarged}
          onClick={() => setEnlarged(image === enlarged ? undefined : image)}
        >
          <img src={image} alt={strings.toolsImage} />
        </button>
      ))}
    </div>
  );
}
