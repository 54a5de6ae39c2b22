import { CircleAlert } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { AssistantMessage, Message, ToolPart, UserMessage } from '../../../lib/chat/transcript.ts';
import { Meter } from '../../chat/Meter.tsx';
import { Markdown } from '../../markdown/Markdown.tsx';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { failureText, hasFailed } from '../../tools/call-text.ts';
import { Callout } from '../../ui/Callout.tsx';
import { useStyles } from '../../ui/styles.ts';
import { FailureText } from '../../view/FailureText.tsx';
import { usePanelOptions } from '../../view/panel-options.ts';
import { useSessionState } from '../../view/session-context.ts';
import { voiceStrings } from './strings.ts';
import css from './VoiceMessage.css?inline';

const MAX_FAILURE_CHARS = 300;

/** One side of a turn in a call: a bubble for each utterance, and a line for each tool that failed. */
export const VoiceMessage = memo(function VoiceMessage({
  message,
  last,
}: {
  message: Message;
  last: boolean;
}): ReactNode {
  useStyles(css);
  return message.role === 'user' ? <Heard prompt={message} /> : <Said answer={message} last={last} />;
});

function Heard({ prompt: { text } }: { prompt: UserMessage }): ReactNode {
  if (!text) return null;
  return (
    <div className="message question voice-message">
      <div className="user-message" dir="auto">
        {text}
      </div>
    </div>
  );
}

function Said({ answer, last }: { answer: AssistantMessage; last: boolean }): ReactNode {
  const strings = useStrings(voiceStrings);
  const { linkBase = answer.linkBase } = usePanelOptions();
  const inCall = useSessionState(({ live }) => Boolean(live));
  const { parts, status, failure, voice } = answer;
  return (
    <div className="message answer voice-message" data-status={status}>
      {voice?.toolsLoaded !== undefined && (
        <p className="voice-start muted">{fill(strings.voiceToolsLoaded, { count: voice.toolsLoaded })}</p>
      )}
      {[...parts.entries()].map(([place, part]) =>
        part.type === 'text' ? (
          <div key={place} className="voice-bubble">
            <Markdown
              text={part.text}
              streaming={status === 'streaming' && place === parts.length - 1}
              linkBase={linkBase}
            />
          </div>
        ) : (
          part.type === 'tool' && <ToolFailure key={place} call={part} />
        ),
      )}
      {status === 'interrupted' && <p className="muted">{strings.voiceCutOff}</p>}
      {status === 'failed' && failure && (
        <Callout tone="danger" icon={CircleAlert}>
          <FailureText failure={failure} />
        </Callout>
      )}
      {last && !inCall && <Meter />}
    </div>
  );
}

function ToolFailure({ call: { name, result } }: { call: ToolPart }): ReactNode {
  const strings = useStrings(voiceStrings);
  if (!result || !hasFailed(result)) return null;
  const [cause = ''] = failureText(result).split('\n');
  const message = cause.slice(0, MAX_FAILURE_CHARS).replace(/[.\s]+$/, '');
  return <p className="voice-failure muted">{fill(strings.voiceToolFailed, { name, message })}</p>;
}
