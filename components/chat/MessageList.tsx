import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { useSessionState } from '../session-context.ts';
import { chatStrings } from '../strings/chat.ts';
import { useStrings } from '../strings/use-strings.ts';
import { deferred } from '../ui/deferred.tsx';

const Messages = deferred(async () => (await import('./Messages.tsx')).Messages);

/** The scrolling middle of the chat. `children` stand in while there are no messages. */
export function MessageList({ children }: { children: ReactNode }): ReactNode {
  const strings = useStrings(chatStrings);
  const messages = useSessionState(({ conversation }) => conversation.messages);
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (messages.length) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, [messages]);
  return (
    <div className="screen-body" ref={scroller}>
      {children}
      <div role="log" aria-label={strings.conversation}>
        {messages.length > 0 && <Messages />}
      </div>
    </div>
  );
}
