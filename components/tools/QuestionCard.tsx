import type { ReactNode } from 'react';
import type { Reply } from '../../lib/chat/question.ts';
import { PauseCard } from '../features/teach/PauseCard.tsx';
import { permissionStrings } from '../strings/permissions.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { useStyles } from '../ui/styles.ts';
import { useSession, useSessionState } from '../view/session-context.ts';
import { ApprovalCard } from './ApprovalCard.tsx';
import css from './QuestionCard.css?inline';

/** What the run waits to hear from the user. It never takes the focus, so that a key meant elsewhere cannot answer it. */
export function QuestionCard(): ReactNode {
  useStyles(css);
  const strings = useStrings(permissionStrings);
  const session = useSession();
  const question = useSessionState(({ run }) => run?.question);
  if (!question) return null;
  const onReply = (reply: Reply): void => void session.command('chat.reply', { id: question.id, reply });
  if (question.kind === 'approval')
    return <ApprovalCard key={question.id} approval={question} onReply={onReply} />;
  if (question.kind === 'pause') return <PauseCard field={question.field} onReply={onReply} />;
  return (
    <section className="question-card" aria-label={strings.longPageLabel}>
      <p role="alert">{fill(strings.longPageQuestion, { requests: question.requests })}</p>
      <div className="actions">
        <button type="button" className="button primary" onClick={() => onReply({ choice: 'yes' })}>
          {strings.longPageAll}
        </button>
        <button type="button" className="button" onClick={() => onReply({ choice: 'no' })}>
          {strings.longPageStart}
        </button>
      </div>
    </section>
  );
}
