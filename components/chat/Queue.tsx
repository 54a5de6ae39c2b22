import { Clock, Pencil, Play, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { QueuedPrompt } from '../../lib/chat/state.ts';
import { messageStrings } from '../strings/messages.ts';
import { useStrings } from '../strings/use-strings.ts';
import { Chip, IconButton } from '../ui/buttons.tsx';
import { useStyles } from '../ui/styles.ts';
import { restore, useDraft } from '../view/draft.ts';
import { useSession, useSessionState } from '../view/session-context.ts';
import css from './Queue.css?inline';

/** Messages that wait for the running answer, or for the user once an answer has been stopped or has failed. */
export function Queue(): ReactNode {
  useStyles(css);
  const strings = useStrings(messageStrings);
  const session = useSession();
  const draft = useDraft();
  const queue = useSessionState((state) => state.queue);
  const paused = useSessionState(({ run }) => !run);

  async function takeBack({ id, prompt }: QueuedPrompt): Promise<void> {
    if (await session.command('chat.unqueue', { id })) restore(draft, prompt);
  }

  return (
    <section className="queue" aria-label={strings.queue}>
      <div className="muted">
        <Clock />
        <span>{paused ? strings.queuePaused : strings.queue}</span>
        {paused && (
          <Chip icon={Play} label={strings.queueResume} onClick={() => session.command('chat.resume')} />
        )}
      </div>
      <ul>
        {queue.map((queued) => (
          <li key={queued.id}>
            <span className="truncate" dir="auto">
              {queued.prompt.text ||
                queued.prompt.attachments?.[0]?.name ||
                queued.prompt.documents?.[0]?.title}
            </span>
            <IconButton icon={Pencil} label={strings.queueTakeBack} onClick={() => takeBack(queued)} />
            <IconButton
              icon={X}
              label={strings.queueRemove}
              onClick={() => session.command('chat.unqueue', { id: queued.id })}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
