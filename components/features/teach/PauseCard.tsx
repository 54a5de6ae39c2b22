import type { ReactNode } from 'react';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { firstClick } from '../../ui/first-click.ts';
import type { QuestionProps } from '../../view/features.tsx';
import { teachStrings } from './strings.ts';

export function PauseCard({ question: { field }, onReply }: QuestionProps<'pause'>): ReactNode {
  const strings = useStrings(teachStrings);
  return (
    <section className="question-card" aria-label={strings.teachPauseLabel}>
      <p role="alert">{fill(strings.teachPause, { field })}</p>
      <div className="actions">
        <button
          type="button"
          className="button primary"
          onClick={firstClick(() => onReply({ choice: 'yes' }))}
        >
          {strings.teachPauseContinue}
        </button>
        <button type="button" className="button" onClick={() => onReply({ choice: 'no' })}>
          {strings.teachPauseEnd}
        </button>
      </div>
    </section>
  );
}
