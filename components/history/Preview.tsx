import { ExternalLink, List } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { httpUrl } from '../../lib/base/url.ts';
import type { Conversation } from '../../lib/chat/transcript.ts';
import { toMarkdown } from '../../lib/store/history/markdown-export.ts';
import type { Entry } from '../../lib/store/history/search.ts';
import { shelfOf } from '../../lib/store/history/shelf.ts';
import { Markdown } from '../markdown/Markdown.tsx';
import { historyStrings } from '../strings/history.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { Chip } from '../ui/buttons.tsx';
import { onDemand, useOnDemand } from '../ui/on-demand.ts';
import { useAnswerNotes } from '../view/features.tsx';
import { useNavigate } from '../view/navigation.ts';
import { ShowMatch } from '../view/ShowMatch.tsx';
import { useSession } from '../view/session-context.ts';
import { useHostQuery } from '../view/use-host-query.ts';
import { siteLabel } from './labels.ts';

function lastPage({ shelf, messages }: Conversation): string | undefined {
  const urls = messages.flatMap((message) => (message.role === 'user' ? message.page.url : []));
  return httpUrl(urls.findLast((url) => shelfOf(url) === shelf) ?? shelf)?.href;
}

/** Another site's conversation, to read. It goes on only on its own site, so that nothing in it reaches this one. */
export function Preview({
  info: { id, shelf, excerpt },
  onClose,
}: {
  info: Entry;
  onClose(): void;
}): ReactNode {
  const strings = useStrings(historyStrings);
  const session = useSession();
  const navigate = useNavigate();
  const { data, error } = useHostQuery('history', 'history.read', { ids: [id] });
  const conversation = data?.[0];
  const loadNotes = useAnswerNotes();
  const [notes] = useOnDemand(useMemo(() => onDemand(loadNotes), [loadNotes]));
  const text = useMemo(() => conversation && notes && toMarkdown(conversation, notes), [conversation, notes]);
  const page = conversation && lastPage(conversation);

  async function goOn(url: string): Promise<void> {
    if (!(await session.command('history.open', { id, shelf }))) return;
    navigate('chat');
    window.open(url, '_blank', 'noreferrer');
  }

  return (
    <div className="column history-preview">
      <div className="actions">
        {/* The row that had the focus is hidden. */}
        <Chip icon={List} label={strings.historyBackToList} autoFocus onClick={onClose} />
        {page && (
          <button type="button" className="chip primary" onClick={() => goOn(page)}>
            <ExternalLink />
            <span className="truncate">
              {fill(strings.historyContinueOn, { site: siteLabel(shelf, strings) })}
            </span>
          </button>
        )}
      </div>
      {text && excerpt && <ShowMatch found={excerpt} />}
      {text && <Markdown text={text} linkBase={page ?? undefined} />}
      {(error || conversation === null) && <p role="alert">{error?.message ?? strings.historyGone}</p>}
    </div>
  );
}
