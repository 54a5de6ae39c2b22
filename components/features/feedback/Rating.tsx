import { ThumbsDown, ThumbsUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStrings } from '../../strings/use-strings.ts';
import { IconButton } from '../../ui/buttons.tsx';
import type { AnswerProps } from '../../view/features.tsx';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { feedbackStrings } from './strings.ts';

/** A rating tells the site of the question, so a private chat has none. */
export function Rating({ answer: { id, rating } }: AnswerProps): ReactNode {
  const strings = useStrings(feedbackStrings);
  const session = useSession();
  if (useSessionState((state) => state.private)) return null;
  return (['up', 'down'] as const).map((given) => (
    <IconButton
      key={given}
      icon={given === 'up' ? ThumbsUp : ThumbsDown}
      label={given === 'up' ? strings.rateUp : strings.rateDown}
      aria-pressed={given === rating}
      onClick={() => session.command('feedback.rate', { id, rating: given })}
    />
  ));
}
