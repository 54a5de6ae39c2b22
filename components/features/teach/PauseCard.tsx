import type { ReactNode } from 'react';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Button, firstClick } from '../../ui/buttons.tsx';
import type { QuestionProps } from '../../view/features.tsx';
import { teachStrings } from './strings.ts';

export function PauseCard({ question: { field }, onReply }: QuestionProps<'pause'>): ReactNode {
  const strings = useStrings(teachStrings);
  return (
    <section className="stack question-card" aria-label={strings.teachPauseLabel}>
      <p role="alert">{fill(strings.teachPause, { field })}</p>
      <div className="actions">
        <Button
          primary
          label={strings.teachPauseContinue}
          onClick={firstClick(() => onReply({ choice: 'yes' }))}
        />
        <Button label={strings.teachPauseEnd} onClick={() => onReply({ choice: 'no' })} />
      </div>
    </section>
  );
}
