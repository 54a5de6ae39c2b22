import { Languages } from 'lucide-react';
import type { ReactNode } from 'react';
import { httpUrl } from '../../../lib/base/url.ts';
import type { Session } from '../../../lib/host/store.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { deferredQuietly } from '../../ui/deferred.tsx';
import { Starter } from '../../ui/Starter.tsx';
import type { FeatureView } from '../../view/features.tsx';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { translateStrings } from './strings.ts';

const begin = async (session: Session): Promise<void> =>
  (await import('./begin.ts')).beginTranslating(session);

function TranslateStarter(): ReactNode {
  const session = useSession();
  const { translatePage } = useStrings(translateStrings);
  const isPage = useSessionState(({ tab }) => Boolean(httpUrl(tab.url)));
  return isPage && <Starter icon={Languages} label={translatePage} onChoose={() => begin(session)} />;
}

export const view: FeatureView = {
  name: 'translate',
  starters: TranslateStarter,
  cards: deferredQuietly(async () => (await import('./TranslateCard.tsx')).TranslateCard),
  menus: {
    '/': ({ session, localize }) => [
      { label: '/translate', detail: localize(translateStrings).translatePage, choose: () => begin(session) },
    ],
  },
};
