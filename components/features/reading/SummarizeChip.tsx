import { TextQuote } from 'lucide-react';
import type { ReactNode } from 'react';
import { samePage } from '../../../lib/base/url.ts';
import { chatStrings } from '../../strings/chat.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { Button, firstClick } from '../../ui/buttons.tsx';
import { deferredQuietly } from '../../ui/deferred.tsx';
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

const SummaryLength = deferredQuietly(async () => (await import('./SummaryLength.tsx')).SummaryLength);

/** The starter's return. A site's visitor gets it only on a page that has yet to be discussed. */
export function SummarizeChip(): ReactNode {
  const isVisitor = useSessionState(({ modelFixed }) => modelFixed);
  const isOffered = useSessionState(({ conversation, tab, run }) => {
    const last = conversation.messages.findLast((message) => message.role === 'user');
    return last && (!isVisitor || (!run && !samePage(last.page.url, tab.url)));
  });
  return (
    isOffered && (
      <>
        <SummarizeButton className="chip" />
        {!isVisitor && <SummaryLength />}
      </>
    )
  );
}
