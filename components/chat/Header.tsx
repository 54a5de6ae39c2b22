import { ChevronDown, History, Settings, SquarePen } from 'lucide-react';
import type { ReactNode } from 'react';
import { httpUrl } from '../../lib/base/url.ts';
import { commonStrings } from '../strings/common.ts';
import { useStrings } from '../strings/use-strings.ts';
import { IconButton } from '../ui/buttons.tsx';
import { Slot } from '../view/features.tsx';
import { useNavigate } from '../view/navigation.ts';
import { usePanelOptions } from '../view/panel-options.ts';
import { useSession, useSessionState } from '../view/session-context.ts';

export function Header(): ReactNode {
  const strings = useStrings(commonStrings);
  const session = useSession();
  const navigate = useNavigate();
  const { title, actions } = usePanelOptions();
  const site = useSessionState(({ tab }) => httpUrl(tab.url)?.host.replace(/^www\./, ''));
  const model = useSessionState((state) => state.live?.model ?? state.model?.id);
  const modelFixed = useSessionState((state) => state.modelFixed);
  return (
    <div className="row screen-bar">
      <div className="row-text header-names">
        <h1 className="truncate">{title ?? site ?? strings.title}</h1>
        {!modelFixed && (
          <button
            type="button"
            className="row header-model muted"
            title={strings.changeModel}
            onClick={() => navigate('models')}
          >
            <span className="truncate">{model ?? strings.noModel}</span>
            <ChevronDown />
          </button>
        )}
      </div>
      <IconButton
        icon={SquarePen}
        label={strings.newChat}
        onClick={() => session.command('history.startNew')}
      />
      <IconButton icon={History} label={strings.history} onClick={() => navigate('history')} />
      <Slot name="header" />
      <IconButton icon={Settings} label={strings.settings} onClick={() => navigate('settings')} />
      {actions}
    </div>
  );
}
