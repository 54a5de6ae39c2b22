import { deferredQuietly } from '../../ui/deferred.tsx';
import type { FeatureView } from '../../view/features.tsx';

export const view: FeatureView = {
  name: 'show-me',
  questions: { step: deferredQuietly(async () => (await import('./StepCard.tsx')).StepCard) },
  tools: { show_me: { quiet: true } },
};
