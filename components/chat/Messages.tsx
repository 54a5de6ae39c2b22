import { memo, type ReactNode, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import type { Message } from '../../lib/chat/transcript.ts';
import { deferred, deferredQuietly } from '../ui/deferred.tsx';
import { useStyles } from '../ui/styles.ts';
import { useFeatures } from '../view/features.tsx';
import { type Found, foundIn } from '../view/found.ts';
import { useSession, useSessionState } from '../view/session-context.ts';
import { Announcer } from './Announcer.tsx';
import { Answer } from './Answer.tsx';
import css from './Messages.css?inline';
import { Question } from './Question.tsx';

const ShowMatch = deferredQuietly(async () => (await import('../view/ShowMatch.tsx')).ShowMatch);
const ShowEarlier = deferred(async () => (await import('./ShowEarlier.tsx')).ShowEarlier);

/** Even, so that a question and its answer share a page. */
const PAGE_SIZE = 20;
const PAGES_AT_FIRST = 3;

/** A long conversation opens with its last pages, and gains earlier ones as the user scrolls up. */
export function Messages(): ReactNode {
  useStyles(css);
  const messages = useSessionState(({ conversation }) => conversation.messages);
  const newest = Math.max(0, Math.ceil(messages.length / PAGE_SIZE) - PAGES_AT_FIRST);
  const [earliest, setFirst] = useState(newest);
  const { found } = useStore(foundIn(useSession()));
  const foundPage = Math.floor(messages.findIndex(({ id }) => id === found?.messageId) / PAGE_SIZE);
  const first = foundPage < 0 ? earliest : Math.min(earliest, foundPage);
  const live = useSessionState(({ live }) => Boolean(live));
  // A live run can add messages for hours, so its oldest page goes when a new one begins.
  useEffect(() => {
    if (live) setFirst(newest);
  }, [live, newest]);

  const pages: ReactNode[] = [];
  for (let page = first; page * PAGE_SIZE < messages.length; page++) {
    const start = page * PAGE_SIZE;
    const before = messages[start - 1];
    pages.push(
      <Page
        key={page}
        messages={messages.slice(start, start + PAGE_SIZE)}
        before={before}
        found={page === foundPage ? found : undefined}
        place={page < newest ? 'old' : start + PAGE_SIZE < messages.length ? 'recent' : 'last'}
      />,
    );
  }
  return (
    <div className="column messages">
      {first > 0 && <ShowEarlier remaining={first} onShow={() => setFirst(first - 1)} />}
      {pages}
      <Announcer last={live ? undefined : messages.at(-1)} />
    </div>
  );
}

interface PageProps {
  messages: Message[];
  /** The last message of the page before. */
  before: Message | undefined;
  found?: Found;
  place: 'old' | 'recent' | 'last';
}

const wasShortened = (message: Message | undefined): boolean =>
  message?.role === 'assistant' && Boolean(message.context?.shortened);

const Page = memo(
  function Page({ messages, before, found, place }: PageProps): ReactNode {
    const features = useFeatures();
    const shown = messages.map((message, index) => {
      const last = place === 'last' && index >= messages.length - 2;
      const Own = features.map((feature) => feature.message?.(message)).find(Boolean);
      if (Own) return <Own key={message.id} message={message} last={last} />;
      if (message.role === 'user') return <Question key={message.id} question={message} last={last} />;
      const firstShortened = wasShortened(message) && !wasShortened(messages[index - 2] ?? before);
      const question = messages[index - 1] ?? before;
      const directCall = question?.role === 'user' ? question.call?.name : undefined;
      return <Answer key={message.id} answer={message} {...{ last, firstShortened, directCall }} />;
    });
    const at = messages.findIndex(({ id }) => id === found?.messageId);
    if (found) shown.splice(at, 0, <ShowMatch key="match" found={found} />);
    return (
      <div className="message-page" data-place={found ? undefined : place}>
        {shown}
      </div>
    );
  },
  (a, b) =>
    a.place === b.place &&
    a.found === b.found &&
    a.messages.length === b.messages.length &&
    a.messages.every((message, index) => message === b.messages[index]),
);
