import { type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import { plainText } from '../../../lib/features/reading/content/plain-text.ts';
import type { CitedPassage } from '../../../lib/features/reading/passages/citations.ts';
import { clockTime } from '../../../lib/features/reading/passages/present.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { pressedKey } from '../../ui/keys.ts';
import { useStyles } from '../../ui/styles.ts';
import css from './CitationCard.css?inline';
import { readingStrings } from './strings.ts';

const MARGIN = 8;
const MAX_WIDTH = 360;
const MAX_HEIGHT = 280;

interface CitationCardProps {
  id: string;
  anchor: Element;
  cited: CitedPassage;
  onClose(): void;
}

/** Against the chip, on its roomier side, and within the chat. */
function place(card: HTMLElement, anchor: Element): void {
  const chip = anchor.getBoundingClientRect();
  const chat = (anchor.closest('.sidelong') ?? document.documentElement).getBoundingClientRect();
  const width = Math.min(MAX_WIDTH, chat.width - 2 * MARGIN);
  const [above, below] = [chip.top - chat.top, chat.bottom - chip.bottom];
  card.style.width = `${width}px`;
  card.style.maxHeight = `${Math.min(MAX_HEIGHT, Math.max(above, below) - MARGIN)}px`;
  card.style.left = `${Math.max(chat.left + MARGIN, Math.min(chip.left - width / 2, chat.right - MARGIN - width))}px`;
  card.style.top = `${above > below ? chip.top - card.offsetHeight : chip.bottom}px`;
}

/** The passage behind a citation, as it was sent. */
export function CitationCard({
  id,
  anchor,
  cited: { title, passage },
  onClose,
}: CitationCardProps): ReactNode {
  useStyles(css);
  const strings = useStrings(readingStrings);
  const card = useRef<HTMLSpanElement>(null);

  useLayoutEffect(() => {
    const element = card.current;
    if (!element) return;
    element.togglePopover(true);
    const follow = (): void => place(element, anchor);
    follow();
    const chat = anchor.closest('.sidelong');
    chat?.addEventListener('scroll', follow, true);
    return () => chat?.removeEventListener('scroll', follow, true);
  }, [anchor]);

  useEffect(() => {
    const closeOnEscape = (event: Event): void => {
      if (!(event instanceof KeyboardEvent) || pressedKey(event) !== 'Escape') return;
      // Otherwise the same key would close the overlay or the widget too.
      event.preventDefault();
      onClose();
    };
    // Keys pressed in the widget never leave its shadow root, and those pressed on its page never enter it.
    const targets = [window, anchor.getRootNode()];
    const listening = new AbortController();
    for (const target of targets)
      target.addEventListener('keydown', closeOnEscape, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [anchor, onClose]);

  const where = [
    passage.page !== undefined && fill(strings.citationPage, { page: passage.page }),
    passage.seconds !== undefined && clockTime(passage.seconds),
    title,
  ];
  return (
    <span ref={card} id={id} className="citation-card" role="tooltip" popover="manual">
      <span className="muted truncate">{where.filter(Boolean).join(' · ')}</span>
      <span dir="auto">{plainText(passage.markdown)}</span>
    </span>
  );
}
