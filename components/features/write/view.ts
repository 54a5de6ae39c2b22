import { deferredQuietly } from '../../ui/deferred.tsx';
import type { FeatureView } from '../../view/features.tsx';
import { writeStrings } from './strings.ts';

export const view: FeatureView = {
  name: 'write',
  cards: deferredQuietly(async () => (await import('./WriteCard.tsx')).WriteCard),
  menus: {
    '/': ({ session, localize }) => [
      {
        label: '/write',
        detail: localize(writeStrings).writeHint,
        choose: () => session.command('write.open'),
      },
    ],
  },
};
