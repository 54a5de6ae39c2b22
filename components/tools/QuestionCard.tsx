import type { ReactNode } from 'react';
import type { Reply } from '../../lib/chat/question.ts';
import { useStyles } from '../ui/styles.ts';
import { useSession, useSessionState } from '../view/session-context.ts';
import { ApprovalCard } from './ApprovalCard.tsx';
import { FeatureQuestion } from './FeatureQuestion.tsx';
import css from './QuestionCard.css?inline';

/** What the run waits to hear from the user. It never takes the focus, so that a key meant elsewhere cannot answer it. */
export function QuestionCard(): ReactNode {
  useStyles(css);
  const session = useSession();
  const question = useSessionState(({ run }) => run?.question);
  if (!question) return null;
  const onReply = (reply: Reply): void => void session.command('chat.reply', { id: question.id, reply });
  if (question.kind === 'approval')
    return <ApprovalCard key={question.id} approval={question} onReply={onReply} />;
  return <FeatureQuestion question={question} onReply={onReply} />;
}
