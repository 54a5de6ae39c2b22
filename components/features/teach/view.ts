import { deferred } from '../../ui/deferred.tsx';
import type { FeatureView } from '../../view/features.tsx';
import { actionValue } from '../site-maps/index.ts';

export const teachView: FeatureView = {
  name: 'teach',
  tools: { 'teach.try': { value: actionValue } },
  chips: deferred(async () => (await import('./TeachChips.tsx')).TeachChips, { quiet: true }),
  starters: deferred(async () => (await import('./TaughtStarters.tsx')).TaughtStarters, {
    quiet: true,
  }),
};
