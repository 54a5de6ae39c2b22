import { RotateCcw } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { AssistantMessage } from '../../lib/session/transcript.ts';
import { AnswerText } from '../reading/AnswerText.tsx';
import { useSession } from '../session-context.ts';
import { chatStrings } from '../strings/chat.ts';
import { useStrings } from '../strings/use-strings.ts';
import { ToolActivity } from '../tools/ToolActivity.tsx';
import { IconButton } from '../ui/IconButton.tsx';
import { AnswerStatus } from './AnswerStatus.tsx';

interface AnswerProps {
  answer: AssistantMessage;
  last: boolean;
}

export const Answer = memo(function Answer({ answer, last }: AnswerProps): ReactNode {
  const strings = useStrings(chatStrings);
  const session = useSession();
  const text = answer.parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n\n');
  return (
    <div className="answer" data-status={answer.status}>
      <ToolActivity answer={answer} />
      <AnswerText answer={answer} text={text} />
      <AnswerStatus answer={answer} last={last} />
      {last && answer.status === 'done' && (
        <div className="actions">
          <IconButton icon={RotateCcw} label={strings.retry} onClick={() => session.command('chat.retry')} />
        </div>
      )}
    </div>
  );
});
