import { TextQuote } from 'lucide-react';
import type { ReactNode } from 'react';
import { samePage } from '../../../lib/base/url.ts';
import { chatStrings } from '../../strings/chat.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { Button, firstClick } from '../../ui/buttons.tsx';
import { useSession, useSessionState } from '../../view/session-context.ts';

export function SummarizeButton({ className }: { className: string }): ReactNode {
  const strings = useStrings(chatStrings);
  const session = useSession();
  const summarize = (): unknown =>
    session.command('chat.send', { text: strings.summarize, intent: 'summarize' });
  return (
    <Button
      className={className}
      icon={TextQuote}
      label={strings.summarize}
      onClick={firstClick(summarize)}
    />
  );
}

/** The starter's return, once the tab has moved on from the page that was last discussed. */
export function SummarizeChip(): ReactNode {
  const movedOn = useSessionState(({ conversation, tab, run }) => {
    const last = conversation.messages.findLast((message) => message.role === 'user');
    return !run && last !== undefined && !samePage(last.page.url, tab.url);
  });
  return movedOn && <SummarizeButton className="chip" />;
}
