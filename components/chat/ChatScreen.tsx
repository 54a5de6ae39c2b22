import type { ReactNode } from 'react';
import { deferred, deferredQuietly } from '../ui/deferred.tsx';
import { useStyles } from '../ui/styles.ts';
import { Slot } from '../view/features.tsx';
import { useSessionState } from '../view/session-context.ts';
import css from './ChatScreen.css?inline';
import { Composer } from './Composer.tsx';
import { EmptyState } from './EmptyState.tsx';
import { Header } from './Header.tsx';
import { MessageList } from './MessageList.tsx';

const PrivateBanner = deferredQuietly(
  async () => (await import('../history/PrivateBanner.tsx')).PrivateBanner,
);
const QuestionCard = deferred(async () => (await import('../tools/QuestionCard.tsx')).QuestionCard);

/** Stays mounted behind other screens, which keeps its draft and its scroll position. */
export function ChatScreen({ hidden }: { hidden: boolean }): ReactNode {
  useStyles(css);
  const empty = useSessionState(({ conversation }) => conversation.messages.length === 0);
  const asking = useSessionState(({ run }) => Boolean(run?.question));
  const isPrivate = useSessionState((state) => state.private);
  const live = useSessionState((state) => Boolean(state.live));
  return (
    <div className="screen" hidden={hidden}>
      <Header />
      {isPrivate && <PrivateBanner />}
      <MessageList>{empty && <EmptyState />}</MessageList>
      <div className="column dock">
        <div className="actions" hidden={asking}>
          <Slot name="chips" />
        </div>
        <Slot name="cards" />
        <Slot name="draft" />
        {asking && <QuestionCard />}
        {live && <Slot name="liveBar" />}
        <Composer visible={!hidden} />
      </div>
    </div>
  );
}
