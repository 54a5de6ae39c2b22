import { type RefObject, useLayoutEffect, useReducer, useRef, useState } from 'react';

/** Zoom makes scroll positions fractional. */
const AT_END_PX = 4;

interface Follow {
  scroller: RefObject<HTMLDivElement | null>;
  content: RefObject<HTMLDivElement | null>;
  /** The user has left the end, so it is no longer followed. */
  away: boolean;
  jump(): void;
}

/** Keeps the end of growing content in view until the user scrolls up. A new `subject` starts at its end. */
export function useFollow(subject: string | undefined): Follow {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const [away, setAway] = useState(false);
  const [jumps, jump] = useReducer((count: number) => count + 1, 0);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a jump starts following afresh
  useLayoutEffect(() => {
    const element = scroller.current;
    setAway(false);
    if (!subject || !element || !content.current) return;
    let following = true;
    let lastTop = Number.NEGATIVE_INFINITY;

    const update = (resized: boolean): void => {
      if (!element.clientHeight) return;
      const atEnd = element.scrollHeight - element.scrollTop - element.clientHeight <= AT_END_PX;
      following = atEnd || (following && element.scrollTop >= lastTop);
      if (following && resized) element.scrollTop = element.scrollHeight;
      // The browser's own anchoring would look like the user scrolling up.
      element.style.overflowAnchor = following ? 'none' : '';
      lastTop = element.scrollTop;
      setAway(!following);
    };
    const sizes = new ResizeObserver(() => update(true));
    sizes.observe(element);
    sizes.observe(content.current);
    const listening = new AbortController();
    element.addEventListener('scroll', () => update(false), listening);
    // What the user unfolds must stay where it is.
    const unfold = ({ target }: Event): void => {
      if (target instanceof Element && target.closest('summary')) following = false;
    };
    element.addEventListener('click', unfold, listening);
    update(true);
    return () => {
      sizes.disconnect();
      listening.abort();
    };
  }, [subject, jumps]);

  return { scroller, content, away, jump };
}
