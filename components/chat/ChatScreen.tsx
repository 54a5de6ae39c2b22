import type { ReactNode } from 'react';
import { TEACH_TOPIC } from '../../lib/features/teach/replay/topic.ts';
import { AddedToDraft } from '../features/reading/Added.tsx';
import { SummarizeChip } from '../features/reading/SummarizeChip.tsx';
import { SiteActions } from '../features/site-maps/SiteActions.tsx';
import { PageTools } from '../features/webmcp/PageTools.tsx';
import { PrivateBanner } from '../history/PrivateBanner.tsx';
import { deferred } from '../ui/deferred.tsx';
import { useStyles } from '../ui/styles.ts';
import { useSessionState } from '../view/session-context.ts';
import css from './ChatScreen.css?inline';
import { Composer } from './Composer.tsx';
import { EmptyState } from './EmptyState.tsx';
import { Header } from './Header.tsx';
import { MessageList } from './MessageList.tsx';

const QuestionCard = deferred(async () => (await import('../tools/QuestionCard.tsx')).QuestionCard);
const CallBar = deferred(async () => (await import('../features/voice/CallBar.tsx')).CallBar, {
  quiet: true,
});
const AllowTab = deferred(async () => (await import('../tools/AllowTab.tsx')).AllowTab, { quiet: true });
const TeachChips = deferred(async () => (await import('../features/teach/TeachChips.tsx')).TeachChips, {
  quiet: true,
});
const TeachCards = deferred(async () => (await import('../features/teach/TeachCards.tsx')).TeachCards, {
  quiet: true,
});

/** Stays mounted behind other screens, which keeps its draft and its scroll position. */
export function ChatScreen({ hidden }: { hidden: boolean }): ReactNode {
  useStyles(css);
  const empty = useSessionState(({ conversation }) => conversation.messages.length === 0);
  const asking = useSessionState(({ run }) => Boolean(run?.question));
  const inCall = useSessionState(({ voice }) => Boolean(voice));
  const inExtension = useSessionState(({ platform }) => platform === 'extension');
  const teaching = useSessionState(({ revisions }) => TEACH_TOPIC in revisions);
  return (
    <div className="screen" hidden={hidden}>
      <Header />
      <PrivateBanner />
      <MessageList>{empty && <EmptyState />}</MessageList>
      <div className="column dock">
        <div className="actions" hidden={asking}>
          <SummarizeChip />
          {inExtension && <AllowTab className="chip" />}
          {inExtension && <TeachChips />}
          <SiteActions />
          <PageTools />
        </div>
        {(inExtension || teaching) && <TeachCards />}
        <AddedToDraft />
        {asking && <QuestionCard />}
        {inCall && <CallBar />}
        <Composer visible={!hidden} />
      </div>
    </div>
  );
}
