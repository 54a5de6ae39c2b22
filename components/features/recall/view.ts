import { deferred, deferredQuietly } from '../../ui/deferred.tsx';
import type { FeatureView } from '../../view/features.tsx';
import { recallStrings } from './strings.ts';

export const view: FeatureView = {
  name: 'recall',
  screens: { recall: deferred(async () => (await import('./Recall.tsx')).RecallScreen) },
  settings: { order: 45, Section: deferredQuietly(async () => (await import('./Recall.tsx')).RecallSection) },
  tools: { 'recall.search': { label: () => recallStrings.recallTitle } },
  menus: {
    '/': ({ session, navigate, localize }) => {
      const { recallKeep, recallShow } = localize(recallStrings);
      const show = (): void => navigate('recall');
      return [
        { label: '/recall', detail: recallShow, choose: show },
        {
          label: '/keep',
          detail: recallKeep,
          choose: async () => (await session.command('recall.keepPage')) && show(),
        },
      ];
    },
  },
};
