import { deferredQuietly } from '../../ui/deferred.tsx';
import type { FeatureView } from '../../view/features.tsx';

const Contact = deferredQuietly(async () => (await import('./Contact.tsx')).Contact);

export const view: FeatureView = {
  name: 'feedback',
  answerActions: deferredQuietly(async () => (await import('./Rating.tsx')).Rating),
  afterAnswer: ({ answer }) =>
    (answer.unanswered || answer.failure || answer.rating === 'down') && <Contact answer={answer} />,
};
