import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import type { UserMessage } from '../../lib/chat/transcript.ts';
import { messageStrings } from '../strings/messages.ts';
import { useStrings } from '../strings/use-strings.ts';
import { Chip } from '../ui/buttons.tsx';
import { isSendKey, pressedKey } from '../ui/keys.ts';
import { useSession, useSessionState } from '../view/session-context.ts';

interface QuestionEditorProps {
  question: UserMessage;
  last: boolean;
  onClose(): void;
}

export function QuestionEditor({ question, last, onClose }: QuestionEditorProps): ReactNode {
  const strings = useStrings(messageStrings);
  const session = useSession();
  const isPrivate = useSessionState((state) => state.private);
  const [text, setText] = useState(question.text);
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    box.current?.focus();
    box.current?.setSelectionRange(box.current.value.length, box.current.value.length);
  }, []);

  async function resend(): Promise<void> {
    const screen = box.current?.closest('.screen');
    if (await session.command('chat.edit', { id: question.id, text })) {
      screen?.querySelector<HTMLElement>('.dock textarea')?.focus();
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isSendKey(event)) void resend();
    else if (pressedKey(event) === 'Escape') onClose();
    else return;
    event.preventDefault();
  }

  return (
    <div className="field question-editor">
      <textarea
        ref={box}
        dir="auto"
        aria-label={strings.editBox}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={onKeyDown}
      />
      {!last && <span className="muted">{isPrivate ? strings.editReplaces : strings.editForks}</span>}
      <div className="actions">
        <Chip label={strings.cancel} onClick={onClose} />
        <Chip primary label={strings.resend} onClick={resend} />
      </div>
    </div>
  );
}
