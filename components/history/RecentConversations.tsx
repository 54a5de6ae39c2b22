import { MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { chatStrings } from '../strings/chat.ts';
import { useStrings } from '../strings/use-strings.ts';
import { useNavigate } from '../view/navigation.ts';
import { useSession, useSessionState } from '../view/session-context.ts';

export function RecentConversations(): ReactNode {
  const strings = useStrings(chatStrings);
  const session = useSession();
  const navigate = useNavigate();
  const recent = useSessionState((state) => state.recent);
  if (!recent.length) return null;
  return (
    <div>
      <h2 className="muted">{strings.recent}</h2>
      <ul>
        {recent.map(({ id, title }) => (
          <li key={id}>
            <button
              type="button"
              className="row-button row recent-item"
              onClick={async () => (await session.command('history.open', { id })) && navigate('chat')}
            >
              <MessageSquare />
              <span className="truncate" dir="auto">
                {title}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
