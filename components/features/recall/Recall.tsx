import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { attempt } from '../../../lib/base/failure.ts';
import { httpUrl } from '../../../lib/base/url.ts';
import type { Page } from '../../../lib/features/recall/pages.ts';
import { RECALL_TOPIC } from '../../../lib/features/recall/topic.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Button, Chip, firstClick, IconButton } from '../../ui/buttons.tsx';
import { Problem } from '../../ui/Callout.tsx';
import { BareField } from '../../ui/fields.tsx';
import { Section } from '../../ui/Section.tsx';
import { UndoBar } from '../../ui/UndoBar.tsx';
import { Screen } from '../../view/Screen.tsx';
import { useSession } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { recallStrings } from './strings.ts';

function Pages({ shown }: { shown: number }): ReactNode {
  const strings = useStrings(recallStrings);
  const session = useSession();
  const [query, setQuery] = useState({ words: '', limit: shown });
  const [forgotten, setForgotten] = useState<Page>();
  const [clearing, setClearing] = useState(false);
  const { data, error } = useHostQuery(RECALL_TOPIC, 'recall.list', query);

  async function forget(url: string): Promise<void> {
    const removed = await attempt(() => session.request('recall.remove', url));
    if (removed.ok) setForgotten(removed.value);
    else session.notify(removed.failure);
  }

  function clear(): void {
    if (clearing) void session.command('recall.clear');
    setClearing(!clearing);
    setForgotten(undefined);
  }

  return (
    <div className="stack">
      <p className="muted">{strings.recallHint}</p>
      <Problem text={error?.message} />
      {forgotten && (
        <UndoBar
          words={fill(strings.recallForgotten, { title: forgotten.title })}
          undo={() => session.command('recall.restore', forgotten)}
          onEnd={() => setForgotten(undefined)}
        />
      )}
      {data && data.total > shown && (
        <BareField
          type="search"
          label={strings.recallFind}
          value={query.words}
          onChange={(words) => setQuery({ words, limit: shown })}
        />
      )}
      {data?.pages.map(({ url, title, at }) => (
        <div key={url} className="row">
          <div className="row-text">
            <a className="truncate" dir="auto" href={httpUrl(url)?.href} target="_blank" rel="noreferrer">
              {title || url}
            </a>
            <span className="muted truncate">
              {httpUrl(url)?.host} · {new Date(at).toLocaleDateString()}
            </span>
          </div>
          <IconButton
            icon={Trash2}
            label={fill(strings.recallForget, { title: title || url })}
            onClick={() => forget(url)}
          />
        </div>
      ))}
      {data?.more && (
        <Button label={strings.recallMore} onClick={() => setQuery({ ...query, limit: 4 * query.limit })} />
      )}
      {data && (
        <div className="row spread">
          <span className="muted" role="status">
            {fill(strings.recallCount, { count: data.total })}
          </span>
          {data.total > 0 && (
            <Chip
              label={clearing ? strings.recallClearSure : strings.recallClear}
              onClick={firstClick(clear)}
              onBlur={() => setClearing(false)}
            />
          )}
        </div>
      )}
    </div>
  );
}

export function RecallScreen(): ReactNode {
  return (
    <Screen title={useStrings(recallStrings).recallTitle}>
      <div className="column">
        <Pages shown={20} />
      </div>
    </Screen>
  );
}

export function RecallSection(): ReactNode {
  return (
    <Section title={useStrings(recallStrings).recallTitle}>
      <Pages shown={3} />
    </Section>
  );
}
