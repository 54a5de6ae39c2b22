import { ArrowDown } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { chatStrings } from '../strings/chat.ts';
import { useStrings } from '../strings/use-strings.ts';
import { IconButton } from '../ui/buttons.tsx';
import { deferred } from '../ui/deferred.tsx';
import { useSession, useSessionState } from '../view/session-context.ts';
import { useFollow } from './use-follow.ts';

const Messages = deferred(async () => (await import('./Messages.tsx')).Messages);

/** The scrolling middle of the chat. `children` stand in while there are no messages. */
export function MessageList({ children }: { children: ReactNode }): ReactNode {
  const strings = useStrings(chatStrings);
  const { store } = useSession();
  const shownId = useSessionState(({ conversation }) =>
    conversation.messages.length ? conversation.id : undefined,
  );
  const { scroller, content, away, jump } = useFollow(shownId);

  // A new question brings the view back, unless it came from the queue while the user was reading.
  useEffect(
    () =>
      store.subscribe(({ state }, { state: before }) => {
        const asked = state?.conversation.messages.at(-1)?.id !== before?.conversation.messages.at(-1)?.id;
        if (asked && !before?.queue.length) jump();
      }),
    [store, jump],
  );

  return (
    <div className="screen-body" ref={scroller}>
      {children}
      {/* A live log would read out every token. Answers are announced when they are whole. */}
      <div ref={content} role="log" aria-live="off" aria-label={strings.conversation}>
        {shownId && <Messages key={shownId} />}
      </div>
      {away && (
        <div className="jump">
          <IconButton icon={ArrowDown} label={strings.jump} onClick={jump} />
        </div>
      )}
    </div>
  );
}
