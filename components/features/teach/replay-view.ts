import { TEACH_TOPIC } from '../../../lib/features/teach/replay/topic.ts';
import { deferred, deferredQuietly } from '../../ui/deferred.tsx';
import { type FeatureView, onceAnnounced } from '../../view/features.tsx';

export const view: FeatureView = {
  name: 'replay',
  cards: onceAnnounced(TEACH_TOPIC, async () => (await import('./TeachCards.tsx')).TeachCards),
  actionBody: deferred(async () => (await import('./ActionBody.tsx')).ActionBody),
  afterAnswer: deferredQuietly(async () => (await import('./OpenResults.tsx')).OpenResults),
  menus: { '/': async (context) => (await import('./action-suggestions.ts')).actionSuggestions(context) },
  questions: { pause: deferred(async () => (await import('./PauseCard.tsx')).PauseCard) },
  tools: { 'teach.rows': { resumes: true } },
};
