import { GitBranch, Pencil } from 'lucide-react';
import { memo, type ReactNode, useRef, useState } from 'react';
import { promptSchema, type UserMessage } from '../../lib/chat/transcript.ts';
import { messageStrings } from '../strings/messages.ts';
import { useStrings } from '../strings/use-strings.ts';
import { IconButton } from '../ui/buttons.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';
import { deferred } from '../ui/deferred.tsx';
import { draftOf, restore } from '../view/draft.ts';
import { useFeatures } from '../view/features.tsx';
import { useSession, useSessionState } from '../view/session-context.ts';
import { isForkable } from './forkable.ts';

const AttachmentChips = deferred(
  async () => (await import('./attachments/AttachmentChips.tsx')).AttachmentChips,
);
const QuestionEditor = deferred(async () => (await import('./QuestionEditor.tsx')).QuestionEditor);

interface QuestionProps {
  question: UserMessage;
  last: boolean;
}

export const Question = memo(function Question({ question, last }: QuestionProps): ReactNode {
  const strings = useStrings(messageStrings);
  const session = useSession();
  const features = useFeatures();
  const forkable = useSessionState(isForkable);
  // Editing an earlier question would fork.
  const editable = useSessionState((state) => last || !state.modelFixed);
  const [editing, setEditing] = useState(false);
  const editButton = useRef<HTMLButtonElement>(null);
  const { id, text, attachments = [] } = question;

  async function fork(): Promise<void> {
    if (await session.command('chat.fork', { id })) restore(draftOf(session), promptSchema.parse(question));
  }

  function closeEditor(): void {
    setEditing(false);
    editButton.current?.focus();
  }

  return (
    <div className="message question">
      {attachments.length > 0 && <AttachmentChips attachments={attachments} />}
      {features.map(({ name, promptParts: Parts }) => Parts && <Parts key={name} prompt={question} />)}
      {editing ? (
        <QuestionEditor question={question} last={last} onClose={closeEditor} />
      ) : (
        text && (
          <div className="user-message" dir="auto">
            {text}
          </div>
        )
      )}
      {!question.call && (
        <div className="row message-actions">
          {text && <CopyButton text={text} label={strings.copyQuestion} />}
          {editable && (
            <IconButton
              ref={editButton}
              icon={Pencil}
              label={strings.edit}
              onClick={() => setEditing(true)}
            />
          )}
          {forkable && <IconButton icon={GitBranch} label={strings.fork} onClick={fork} />}
        </div>
      )}
    </div>
  );
});
