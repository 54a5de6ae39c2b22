import { type ReactNode, useEffect, useRef } from 'react';
import type { Message } from '../../lib/chat/transcript.ts';
import { spokenText } from './spoken-text.ts';

/** Tells a screen reader the answer once, when it has ended in front of the user. */
export function Announcer({ last }: { last: Message | undefined }): ReactNode {
  const region = useRef<HTMLDivElement & { ariaNotify?(text: string): void }>(null);
  const writing = last?.role === 'assistant' && last.status === 'streaming';
  const wasWriting = useRef(writing);
  useEffect(() => {
    const element = region.current;
    const answer = element?.previousElementSibling?.lastElementChild;
    const text = wasWriting.current && !writing && answer ? spokenText(answer) : '';
    wasWriting.current = writing;
    if (!element?.ariaNotify) element?.replaceChildren(text);
    else if (text) element.ariaNotify(text);
  }, [writing]);
  return <div ref={region} className="visually-hidden announcer" aria-live="polite" />;
}
