import { type ReactNode, useEffect, useState } from 'react';
import { newId } from '../../lib/base/id.ts';
import type { ConversationInfo } from '../../lib/chat/transcript.ts';
import { commonStrings } from '../strings/common.ts';
import { historyStrings } from '../strings/history.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { Button } from '../ui/buttons.tsx';
import { useHostQuery } from '../view/use-host-query.ts';
import { Row } from './Row.tsx';
import type { HistoryActions } from './use-history-actions.ts';

const PAGE_SIZE = 50;
const TYPING_PAUSE_MS = 150;

interface ResultsProps {
  /** All sites when absent. */
  shelf?: string;
  words: string;
  actions: HistoryActions;
  onOpen(info: ConversationInfo): void;
}

export function Results({ shelf, words, actions, onOpen }: ResultsProps): ReactNode {
  const strings = useStrings(historyStrings);
  const { loading } = useStrings(commonStrings);
  const [asker] = useState(newId);
  const [query, setQuery] = useState({ shelf, words, limit: PAGE_SIZE });
  const { data, error, isPlaceholderData } = useHostQuery('history', 'history.list', { ...query, asker });

  useEffect(() => {
    const timer = setTimeout(() => setQuery({ shelf, words, limit: PAGE_SIZE }), words ? TYPING_PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [shelf, words]);

  function summary(): string {
    if (error) return error.message;
    if (!data) return loading;
    const count = data.entries.length;
    if (!words) return count ? '' : strings.historyEmpty;
    if (isPlaceholderData || words !== query.words) return strings.historySearching;
    return count
      ? fill(data.more ? strings.historyFoundMore : strings.historyFound, { count })
      : strings.historyNoMatch;
  }

  return (
    <div className="history-results">
      <p className="muted" role="status">
        {summary()}
      </p>
      <ul>
        {data?.entries.map((entry) => (
          <Row
            key={entry.id}
            entry={entry}
            showSite={!shelf}
            actions={actions}
            onOpen={() => onOpen(entry)}
          />
        ))}
      </ul>
      {data?.more && (
        <Button
          label={strings.historyShowMore}
          onClick={() => setQuery({ ...query, limit: query.limit * 2 })}
        />
      )}
    </div>
  );
}
