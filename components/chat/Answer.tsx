import { GitBranch, RotateCcw } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { answerText } from '../../lib/chat/answer-text.ts';
import { Markdown } from '../markdown/Markdown.tsx';
import { chatStrings } from '../strings/chat.ts';
import { useStrings } from '../strings/use-strings.ts';
import { ToolActivity } from '../tools/ToolActivity.tsx';
import { IconButton } from '../ui/buttons.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';
import { deferredQuietly } from '../ui/deferred.tsx';
import { useAnswerNotes, useFeatures } from '../view/features.tsx';
import { useSession, useSessionState } from '../view/session-context.ts';
import { type AnswerInPlace, AnswerStatus, useRepeatsAction } from './AnswerStatus.tsx';
import { Meter } from './Meter.tsx';
import { ReadAloudButton } from './ReadAloudButton.tsx';

const Reasoning = deferredQuietly(async () => (await import('./asides.tsx')).Reasoning);
const CompactionMark = deferredQuietly(async () => (await import('./asides.tsx')).CompactionMark);

interface AnswerProps extends AnswerInPlace {
  /** From this answer on, the model did not get all of the conversation. */
  firstShortened: boolean;
}

export const Answer = memo(function Answer({ firstShortened, ...inPlace }: AnswerProps): ReactNode {
  const { answer } = inPlace;
  const text = answerText(answer);
  const reasoning = answerText(answer, 'reasoning');
  const Text = useFeatures().find(({ answerText }) => answerText)?.answerText;
  const streaming = answer.status === 'streaming';
  return (
    <div className="message answer" data-status={answer.status}>
      {(firstShortened || answer.summary) && <CompactionMark summary={answer.summary?.text} />}
      {reasoning.trim() && (
        <Reasoning text={reasoning} thinking={streaming && answer.parts.at(-1)?.type === 'reasoning'} />
      )}
      <ToolActivity answer={answer} />
      {Text ? <Text answer={answer} text={text} /> : <Markdown text={text} streaming={streaming} />}
      <AnswerStatus {...inPlace} />
      {!streaming && <Actions {...inPlace} text={text} />}
    </div>
  );
});

function Actions({
  answer: { id, status },
  last,
  directCall,
  text,
}: AnswerInPlace & { text: string }): ReactNode {
  const strings = useStrings(chatStrings);
  const session = useSession();
  // A private chat ends when another opens, so a fork would cost the user the original.
  const forkable = useSessionState((state) => !state.private);
  const [again, againInFork] = useRepeatsAction(directCall)
    ? [strings.runAgain, strings.runAgainInFork]
    : [strings.retry, strings.retryInFork];
  const loadNotes = useAnswerNotes();

  async function textWithNotes(): Promise<string> {
    const [notes, { withNotes }] = await Promise.all([
      loadNotes(),
      import('../../lib/store/history/markdown-export.ts'),
    ]);
    const messages = session.store.getState().state?.conversation.messages ?? [];
    return withNotes(
      text,
      notes(messages.slice(0, messages.findLastIndex((message) => message.id === id) + 1)),
    );
  }

  return (
    <div className="row message-actions" data-always={last || undefined}>
      {text && <CopyButton text={textWithNotes} label={strings.copyAnswer} />}
      {text && <ReadAloudButton />}
      {(last ? status === 'done' : forkable) && (
        <IconButton
          icon={RotateCcw}
          label={last ? again : againInFork}
          onClick={() => session.command('chat.retry', { id })}
        />
      )}
      {forkable && (
        <IconButton
          icon={GitBranch}
          label={strings.fork}
          onClick={() => session.command('chat.fork', { id })}
        />
      )}
      {last && <Meter />}
    </div>
  );
}
