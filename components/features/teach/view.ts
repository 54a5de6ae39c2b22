import { deferredQuietly } from '../../ui/deferred.tsx';
import type { FeatureView } from '../../view/features.tsx';
import { actionValue } from '../site-maps/index.ts';

export const view: FeatureView = {
  name: 'teach',
  tools: { 'teach.try': { value: actionValue } },
  chips: deferredQuietly(async () => (await import('./TeachChips.tsx')).TeachChips),
  starters: deferredQuietly(async () => (await import('./TaughtStarters.tsx')).TaughtStarters),
};
