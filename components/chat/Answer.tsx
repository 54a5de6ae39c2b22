import { GitBranch, RotateCcw } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { answerText } from '../../lib/chat/answer-text.ts';
import type { Part } from '../../lib/chat/transcript.ts';
import { Markdown } from '../markdown/Markdown.tsx';
import { commonStrings } from '../strings/common.ts';
import { messageStrings } from '../strings/messages.ts';
import { useStrings } from '../strings/use-strings.ts';
import { IconButton } from '../ui/buttons.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';
import { deferredQuietly } from '../ui/deferred.tsx';
import { useAnswerNotes, useFeatures, useToolCards } from '../view/features.tsx';
import { useSession, useSessionState } from '../view/session-context.ts';
import { type AnswerInPlace, AnswerStatus, useRepeatsAction } from './AnswerStatus.tsx';
import { isForkable } from './forkable.ts';
import { ReadAloudButton } from './ReadAloudButton.tsx';

const ToolActivity = deferredQuietly(async () => (await import('../tools/ToolActivity.tsx')).ToolActivity);
const Meter = deferredQuietly(async () => (await import('./Meter.tsx')).Meter);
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
  const features = useFeatures();
  const Text = features.find(({ answerText }) => answerText)?.answerText;
  const streaming = answer.status === 'streaming';
  const forVisitor = useSessionState((state) => state.modelFixed);
  const cardOf = useToolCards();
  const isWorthALine = (part: Part): boolean => {
    if (part.type !== 'tool') return false;
    const { reads, quiet } = cardOf(part.name);
    // With no words in the answer, only the line tells why.
    return !forVisitor || !(reads || quiet) || (!text && answer.status === 'done');
  };
  return (
    <div className="message answer" data-status={answer.status}>
      {!forVisitor && (firstShortened || answer.summary) && <CompactionMark summary={answer.summary?.text} />}
      {reasoning.trim() && (
        <Reasoning text={reasoning} thinking={streaming && answer.parts.at(-1)?.type === 'reasoning'} />
      )}
      {answer.parts.some(isWorthALine) && <ToolActivity answer={answer} />}
      {Text ? <Text answer={answer} text={text} /> : <Markdown text={text} streaming={streaming} />}
      <AnswerStatus {...inPlace} />
      {!streaming &&
        features.map(({ name, afterAnswer: After }) => After && <After key={name} answer={answer} />)}
      {!streaming && <Actions {...inPlace} text={text} />}
    </div>
  );
});

function Actions({ answer, last, directCall, text }: AnswerInPlace & { text: string }): ReactNode {
  const { retry } = useStrings(commonStrings);
  const strings = useStrings(messageStrings);
  const session = useSession();
  const { id, status } = answer;
  const features = useFeatures();
  const forVisitor = useSessionState((state) => state.modelFixed);
  const forkable = useSessionState(isForkable);
  const [again, againInFork] = useRepeatsAction(directCall)
    ? [strings.runAgain, strings.runAgainInFork]
    : [retry, strings.retryInFork];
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
      {text && features.map(({ name, answerActions: More }) => More && <More key={name} answer={answer} />)}
      {last && answer.context && !forVisitor && <Meter />}
    </div>
  );
}
