import { Zap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useStrings } from '../../strings/use-strings.ts';
import { deferred } from '../../ui/deferred.tsx';
import { usePanelOptions } from '../../view/panel-options.ts';
import { useSessionState } from '../../view/session-context.ts';
import { siteStrings } from './strings.ts';

const ActionPicker = deferred(async () => (await import('./ActionPicker.tsx')).ActionPicker);
const IfSiteHasActions = deferred(async () => (await import('./IfSiteHasActions.tsx')).IfSiteHasActions, {
  quiet: true,
});

/** The way to a site's stored actions. A widget that was given a map shows it without loading the map. */
export function SiteActions(): ReactNode {
  const strings = useStrings(siteStrings);
  const { hasMap } = usePanelOptions();
  const hasWorkspace = useSessionState(({ platform }) => platform === 'extension');
  const [picker, setPicker] = useState<'unused' | 'open' | 'closed'>('unused');
  const shown =
    picker === 'open' ? (
      <ActionPicker onClose={() => setPicker('closed')} />
    ) : (
      <button
        type="button"
        className="chip"
        onClick={() => setPicker('open')}
        // biome-ignore lint/a11y/noAutofocus: focus returns to where the picker was opened
        autoFocus={picker === 'closed'}
        onBlur={() => setPicker((now) => (now === 'closed' ? 'unused' : now))}
      >
        <Zap />
        {strings.siteActions}
      </button>
    );
  return hasWorkspace ? <IfSiteHasActions>{shown}</IfSiteHasActions> : hasMap && shown;
}
