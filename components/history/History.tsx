import { EyeOff } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { attempt } from '../../lib/base/failure.ts';
import { MAX_QUERY_LENGTH } from '../../lib/store/history/limits.ts';
import type { Entry } from '../../lib/store/history/search.ts';
import { shelfOf } from '../../lib/store/history/shelf.ts';
import { historyStrings } from '../strings/history.ts';
import { useStrings } from '../strings/use-strings.ts';
import { Chip } from '../ui/buttons.tsx';
import { deferred } from '../ui/deferred.tsx';
import { BareField } from '../ui/fields.tsx';
import { onKeys } from '../ui/keys.ts';
import { useStyles } from '../ui/styles.ts';
import { foundIn } from '../view/found.ts';
import { useNavigate } from '../view/navigation.ts';
import { usePanelOptions } from '../view/panel-options.ts';
import { useSession, useSessionState } from '../view/session-context.ts';
import css from './History.css?inline';
import { ConfirmClear, ManageMenu } from './Manage.tsx';
import { Results } from './Results.tsx';
import { StatusBar } from './StatusBar.tsx';
import { useHistoryActions } from './use-history-actions.ts';

const Preview = deferred(async () => (await import('./Preview.tsx')).Preview);

export function History(): ReactNode {
  useStyles(css);
  const strings = useStrings(historyStrings);
  const session = useSession();
  const navigate = useNavigate();
  const actions = useHistoryActions();
  const here = useSessionState(({ tab }) => shelfOf(tab.url));
  const manySites = !usePanelOptions().oneSite;
  const [allSites, setAllSites] = useState(false);
  const [typed, setTyped] = useState('');
  const [clearing, setClearing] = useState<{ shelf?: string }>();
  const [previewed, setPreviewed] = useState<Entry>();
  const searchBox = useRef<HTMLInputElement>(null);
  const words = typed.trim();
  const shelf = manySites && (allSites || words) ? undefined : here;
  const focusSearch = (): void => searchBox.current?.focus({ preventScroll: true });

  useEffect(() => void attempt(() => session.request('history.prepareSearch')), [session]);

  async function open(info: Entry): Promise<void> {
    foundIn(session).setState({ found: info.excerpt });
    if (info.shelf !== here) setPreviewed(info);
    else if (await session.command('history.open', { id: info.id })) navigate('chat');
  }

  async function startPrivate(): Promise<void> {
    if (await session.command('history.startNew', { private: true })) navigate('chat');
  }

  const scopeButton = (all: boolean, label: string): ReactNode => (
    <Chip
      label={label}
      aria-pressed={all === !shelf}
      disabled={!all && words !== ''}
      onClick={() => setAllSites(all)}
    />
  );

  return (
    <>
      {previewed && (
        <Preview
          info={previewed}
          onClose={() => {
            flushSync(() => setPreviewed(undefined));
            focusSearch();
          }}
        />
      )}
      <div className="column history" hidden={previewed !== undefined}>
        <div className="row tight history-tools">
          <BareField
            ref={searchBox}
            type="search"
            dir="auto"
            label={strings.historySearch}
            maxLength={MAX_QUERY_LENGTH}
            value={typed}
            onChange={setTyped}
            onKeyDown={onKeys({ Escape: typed !== '' && (() => setTyped('')) })}
          />
          <ManageMenu
            shelf={shelf}
            actions={actions}
            onClear={() => setClearing({ shelf: here })}
            onClearAll={manySites ? () => setClearing({}) : undefined}
          />
        </div>
        <div className="actions history-scope">
          {manySites && scopeButton(false, strings.historyThisSite)}
          {manySites && scopeButton(true, strings.historyAllSites)}
          <Chip icon={EyeOff} label={strings.historyStartPrivate} onClick={startPrivate} />
        </div>
        {clearing && (
          <ConfirmClear
            shelf={clearing.shelf}
            onDone={(confirmed) => {
              if (confirmed) void actions.clear(clearing.shelf);
              setClearing(undefined);
              focusSearch();
            }}
          />
        )}
        <Results shelf={shelf} words={words} actions={actions} onOpen={open} />
        <StatusBar actions={actions} onLeave={focusSearch} />
      </div>
    </>
  );
}
