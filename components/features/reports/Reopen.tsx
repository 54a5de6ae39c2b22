import { AppWindow } from 'lucide-react';
import type { ReactNode } from 'react';
import { parseJson } from '../../../lib/base/json.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { Chip } from '../../ui/buttons.tsx';
import type { AnswerProps } from '../../view/features.tsx';
import { useSession } from '../../view/session-context.ts';
import { reportStrings } from './strings.ts';

/** Shows an answer's report again, by the same call and under the same rules. */
export function Reopen({ answer }: AnswerProps): ReactNode {
  const { reportReopen } = useStrings(reportStrings);
  const session = useSession();
  const opened = answer.parts.findLast(
    (part) => part.type === 'tool' && part.name === 'overlay.open' && part.result && !part.result.errorCode,
  );
  if (opened?.type !== 'tool') return null;
  const call = { name: opened.name, arguments: Object(parseJson(opened.arguments)) };
  return (
    <div className="actions">
      <Chip
        icon={AppWindow}
        label={reportReopen}
        onClick={() => session.command('chat.send', { text: reportReopen, call })}
      />
    </div>
  );
}
