import type { ReactNode } from 'react';
import { AllowTab, view as shared } from '../../../components/features/acting/view.tsx';
import { deferredQuietly } from '../../../components/ui/deferred.tsx';
import type { FeatureView } from '../../../components/view/features.tsx';
import { useSessionState } from '../../../components/view/session-context.ts';

const PlanCard = deferredQuietly(
  async () => (await import('../../../components/features/acting/PlanCard.tsx')).PlanCard,
);

function RunningPlan(): ReactNode {
  const args = useSessionState(({ run, conversation }) => {
    const answer = conversation.messages.at(-1);
    const calls =
      run && answer?.role === 'assistant' ? answer.parts.filter((part) => part.type === 'tool') : [];
    return calls.findLast(({ name }) => name === 'task.plan')?.arguments;
  });
  return args && <PlanCard args={args} />;
}

export const view: FeatureView = {
  name: 'acting',
  chips: () => <AllowTab className="chip" />,
  cards: RunningPlan,
  questions: shared.questions,
};
