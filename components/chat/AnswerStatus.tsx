import { CircleAlert, Info, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AssistantMessage } from '../../lib/chat/transcript.ts';
import { commonStrings } from '../strings/common.ts';
import { messageStrings } from '../strings/messages.ts';
import { useStrings } from '../strings/use-strings.ts';
import { Chip, LinkButton } from '../ui/buttons.tsx';
import { Callout } from '../ui/Callout.tsx';
import { deferredQuietly } from '../ui/deferred.tsx';
import { FailureText } from '../view/FailureText.tsx';
import { useToolCards } from '../view/features.tsx';
import { useNavigate } from '../view/navigation.ts';
import { useSession, useSessionState } from '../view/session-context.ts';

const Countdown = deferredQuietly(async () => (await import('./Countdown.tsx')).Countdown);

const MENDED_IN_SETTINGS = /^model_(auth|unreachable|not_found|quota|context_overflow|no_vision|refused)$/;

export interface AnswerInPlace {
  answer: AssistantMessage;
  last: boolean;
  /** The tool that the user ran, with no model, to get it. */
  directCall?: string;
}

/** Whether a retry would do the action again. */
export function useRepeatsAction(directCall?: string): boolean {
  return !useToolCards()(directCall).resumes && Boolean(directCall);
}

/** What the answer waits for, or why it is not a model's finished answer, and what to do next. */
export function AnswerStatus({ answer, last, directCall }: AnswerInPlace): ReactNode {
  if (answer.status === 'streaming') return <Progress writing={answer.parts.at(-1)?.type === 'text'} />;
  if (answer.status !== 'done') return <Unfinished answer={answer} last={last} directCall={directCall} />;
  return !answer.model && !directCall && answer.parts.some(({ type }) => type === 'text') && <WithoutModel />;
}

function Progress({ writing }: { writing: boolean }): ReactNode {
  const strings = useStrings(messageStrings);
  const activity = useSessionState(({ run }) => run?.activity);
  const asking = useSessionState(({ run }) => Boolean(run?.question));
  if (asking || (writing && !activity)) return null;
  const label = activity ? strings[`activity_${activity.kind}`] : strings.working;
  return (
    <div className="row tight answer-progress muted">
      <LoaderCircle className="spin" />
      {label}
      {activity?.until && <Countdown until={activity.until} />}
      {activity?.progress !== undefined && <progress aria-label={label} value={activity.progress} />}
    </div>
  );
}

function Unfinished({ answer: { failure, status }, last, directCall }: AnswerInPlace): ReactNode {
  const { retry } = useStrings(commonStrings);
  const strings = useStrings(messageStrings);
  const session = useSession();
  const navigate = useNavigate();
  const modelFixed = useSessionState((state) => state.modelFixed);
  const repeats = useRepeatsAction(directCall);
  const paused = failure?.code === 'step_limit';
  const wrong = failure && !paused;
  return (
    <Callout tone={wrong && 'danger'} icon={wrong ? CircleAlert : Info}>
      {failure ? (
        <FailureText failure={failure} />
      ) : (
        <p>{status === 'stopped' ? strings.stopped : strings.interrupted}</p>
      )}
      {last && (
        <div className="actions">
          <Chip
            label={paused ? strings.continue : repeats ? strings.runAgain : retry}
            onClick={() => session.command('chat.retry')}
          />
          {!modelFixed && MENDED_IN_SETTINGS.test(failure?.code ?? '') && (
            <Chip label={strings.checkModel} onClick={() => navigate('models')} />
          )}
        </div>
      )}
    </Callout>
  );
}

function WithoutModel(): ReactNode {
  const strings = useStrings(messageStrings);
  const navigate = useNavigate();
  const connected = useSessionState(({ model }) => model !== null);
  return (
    <Callout icon={Info}>
      {strings.withoutModel}{' '}
      {!connected && <LinkButton label={strings.connectModel} onClick={() => navigate('models')} />}
    </Callout>
  );
}
