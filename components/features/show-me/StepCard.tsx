import type { ReactNode } from 'react';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Button } from '../../ui/buttons.tsx';
import type { QuestionProps } from '../../view/features.tsx';
import { showMeStrings } from './strings.ts';

export function StepCard({ question: { text, number, count }, onReply }: QuestionProps<'step'>): ReactNode {
  const strings = useStrings(showMeStrings);
  const title = fill(strings.stepOf, { number, count });
  return (
    <section className="stack question-card" aria-label={title}>
      <div role="alert">
        <p className="muted">{title}</p>
        <p dir="auto">{text}</p>
      </div>
      <div className="actions">
        <Button label={strings.stepNext} onClick={() => onReply({ choice: 'yes' })} />
        <Button label={strings.stepEnd} onClick={() => onReply({ choice: 'no' })} />
      </div>
    </section>
  );
}
