import { type MouseEvent, type ReactNode, useId, useState } from 'react';
import { toFailure } from '../../../lib/base/failure.ts';
import { httpUrl } from '../../../lib/base/url.ts';
import { textFragmentUrl } from '../../../lib/features/reading/content/text-fragment.ts';
import type { CitedPassage } from '../../../lib/features/reading/passages/citations.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { deferredQuietly } from '../../ui/deferred.tsx';
import { useSession } from '../../view/session-context.ts';
import { readingStrings } from './strings.ts';

const CitationCard = deferredQuietly(async () => (await import('./CitationCard.tsx')).CitationCard);

/** Shows its passage in a tab that has the page, and otherwise opens the page at the passage. */
export function CitationChip({ n, cited }: { n: number; cited: CitedPassage }): ReactNode {
  const strings = useStrings(readingStrings);
  const session = useSession();
  const cardId = useId();
  const [anchor, setAnchor] = useState<Element>();
  const href = httpUrl(cited.url) && textFragmentUrl(cited.url, cited.passage);
  const Chip = href ? 'a' : 'button';
  const hide = (): void => setAnchor(undefined);

  async function show(): Promise<void> {
    const shown = await session.request('reading.reveal', { url: cited.url, passage: cited.passage });
    if (!shown && href) window.open(href, '_blank', 'noreferrer');
  }

  function onClick(event: MouseEvent): void {
    // A passage of an attached file has no page to show, and a touch screen has no hover.
    if (!href) setAnchor(event.currentTarget);
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    show().catch((error: unknown) => session.notify(toFailure(error)));
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it keeps the card open under the pointer
    <span onMouseLeave={hide}>
      <Chip
        className="citation"
        {...(href ? { href, target: '_blank', rel: 'noopener noreferrer' } : { type: 'button' })}
        aria-label={fill(strings.citation, { n })}
        aria-describedby={anchor && cardId}
        onClick={onClick}
        onMouseEnter={(event) => setAnchor(event.currentTarget)}
        onFocus={(event) => setAnchor(event.currentTarget)}
        onBlur={hide}
      >
        {n}
      </Chip>
      {anchor && <CitationCard id={cardId} anchor={anchor} cited={cited} onClose={hide} />}
    </span>
  );
}
