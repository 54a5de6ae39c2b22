import { type ReactNode, useEffect } from 'react';
import { useStore } from 'zustand';
import { TRANSLATE_TOPIC } from '../../../lib/features/translate/topic.ts';
import { commonStrings } from '../../strings/common.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Chip } from '../../ui/buttons.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { DockCard } from '../../ui/DockCard.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { FailureText } from '../../view/FailureText.tsx';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { LanguageSelect } from '../preferences/index.ts';
import { beginTranslating, downloading } from './begin.ts';
import { translateStrings } from './strings.ts';

const ASK_AGAIN_MS = 3000;

export function TranslateCard(): ReactNode {
  const strings = useStrings(translateStrings);
  const { retry } = useStrings(commonStrings);
  const session = useSession();
  const tab = useSessionState((state) => state.tab);
  const { share } = useStore(downloading);
  const { data: status, refetch } = useHostQuery(TRANSLATE_TOPIC, 'translate.status', tab);
  const isWaiting = Boolean(status?.waiting);
  // Asking wakes a worker that was stopped halfway.
  useEffect(() => {
    const timer = isWaiting ? setInterval(refetch, ASK_AGAIN_MS) : undefined;
    return () => clearInterval(timer);
  }, [isWaiting, refetch]);
  if (share !== undefined)
    return (
      <DockCard title={strings.translateDownloading}>
        <progress aria-label={strings.translateDownloading} value={share} />
      </DockCard>
    );
  if (!status) return null;
  const { language, both, done, waiting, failed, by, failure } = status;
  return (
    <DockCard title={strings.translateTitle}>
      <p className="muted" role="status">
        {waiting ? strings.translateBusy : done > 0 && by && strings[`translateBy_${by}`]}
      </p>
      {waiting > 0 && <progress aria-label={strings.translateBusy} value={done} max={done + waiting} />}
      {failed > 0 && (
        <Callout tone="warning" role="alert">
          <p>{fill(strings.translateFailed, { count: failed })}</p>
          {failure && <FailureText failure={failure} />}
        </Callout>
      )}
      <LanguageSelect
        label={strings.translateInto}
        value={language}
        onChange={(tag) => beginTranslating(session, { language: tag, both })}
      />
      <Checkbox
        label={strings.translateBoth}
        checked={both}
        onChange={(on) => session.command('translate.start', { language, both: on })}
      />
      <div className="actions">
        <Chip label={strings.translateOriginal} onClick={() => session.command('translate.restore')} />
        {failed > 0 && <Chip label={retry} onClick={() => beginTranslating(session, { language, both })} />}
      </div>
    </DockCard>
  );
}
