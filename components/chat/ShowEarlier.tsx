import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { flushSync } from 'react-dom';
import { messageStrings } from '../strings/messages.ts';
import { useStrings } from '../strings/use-strings.ts';
import { Chip } from '../ui/buttons.tsx';

interface ShowEarlierProps {
  /** How many pages are not shown yet. */
  remaining: number;
  onShow(): void;
}

/** Asks for one more page when the user scrolls near it, and keeps what they are reading in place. */
export function ShowEarlier({ remaining, onShow }: ShowEarlierProps): ReactNode {
  const strings = useStrings(messageStrings);
  const button = useRef<HTMLButtonElement>(null);

  function show(): void {
    const scroller = button.current?.closest('.screen-body');
    const anchor = button.current?.nextElementSibling;
    if (!scroller || !anchor) return;
    const { top } = anchor.getBoundingClientRect();
    flushSync(onShow);
    // Nothing is left to do where the browser has anchored the scroll itself.
    const moved = anchor.getBoundingClientRect().top - top;
    if (Math.abs(moved) >= 1) scroller.scrollTop += moved;
  }

  const onNear = useEffectEvent(show);
  // biome-ignore lint/correctness/useExhaustiveDependencies: observing anew asks again if a short page left it near
  useEffect(() => {
    if (!button.current) return;
    const observer = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && onNear(), {
      root: button.current.closest('.screen-body'),
      rootMargin: '800px',
    });
    observer.observe(button.current);
    return () => observer.disconnect();
  }, [remaining]);

  return <Chip ref={button} label={strings.showEarlier} onClick={show} />;
}
